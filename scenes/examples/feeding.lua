local task = require "task"

local crumbs = 0

-- A crumb floats, drawing the fish, until one is near enough to eat it.
local function feed(x, z)
  crumbs = crumbs + 1
  local name = "crumb_" .. crumbs
  scene[name] = {type = "model", shape = "sphere", scale = 0.07, color = "#e0b070", water = "pond",
                 position = {x, 0, z}}
  scene.rings:drop(x, z, 0.08, -0.06)
  for _ = 1, 12 do -- Or until it has sunk.
    scene.carp:attract(x, -0.2, z, 6, 1)
    task.wait(1)
    if #scene.carp:near(x, -0.2, z, 0.3) > 2 then break end
  end
  scene.rings:drop(x, z, 0.12, 0.08)
  scene[name] = nil
end

player.hint("click, right-click", "on the pond: drop food, or scare the fish")
function on.pointer(x, y, button, down)
  local name, hit_x, _, hit_z = player.cast(scene.camera:ray(x, y))
  if not down or name ~= "pond" then return end
  if button == "left" then task.run(feed, hit_x, hit_z) end
  if button == "right" then scene.carp:scare(hit_x, -0.5, hit_z, 2.5, 1) end
  return true
end
