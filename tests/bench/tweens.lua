-- A thousand tweens: five parameters of each of 200 lights.
local tween = require "tween"

for i = 1, 200 do
  scene["lamp_" .. i] = {type = "light"}
  for _, key in ipairs {"intensity", "range", "heading", "pitch", "angle"} do
    tween.to(scene["lamp_" .. i], key, 90, 1000)
  end
end
