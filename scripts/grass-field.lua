-- Directs the grass field: the barrel's controls, its wandering, and the passing day.
--   W S or up, down: throttle     A D or left, right: steer     F: the fireflies' flocking

local noise = require "noise"
local track = require "track"

local barrel = scene.barrel

local DAY = 480     -- Seconds from one afternoon to the next.
local STROLL = 1.5  -- The barrel's own pace, in m/s.

-- Late afternoon, a slow sunset, night, dawn, noon, and round again.
track.play(scene.sky, "sun_elevation", {
  loop = DAY,
  {0, 13}, {36, 0, "linear"}, {70, -10, "linear"}, {150, -30, "out_sine"},
  {270, 0, "in_sine"}, {380, 50, "out_sine"}, {DAY, 13, "in_sine"},
})
track.play(scene.sky, "sun_azimuth", {loop = DAY, {0, 24}, {DAY, 384, "linear"}})

local throttle_keys = {w = 1, up = 1, s = -1, down = -1}
local steer_keys = {d = 1, right = 1, a = -1, left = -1}

local function clamp(value)
  return math.max(-1, math.min(1, value))
end

local function held(keys)
  local sum = 0
  for name, amount in pairs(keys) do
    if player.down(name) then sum = sum + amount end
  end
  return clamp(sum)
end

local whim = noise.new()

-- Until someone drives it, the barrel holds a steady pace up hill and down, and meanders.
function on.update()
  if state.driven then
    barrel:drive(held(throttle_keys), held(steer_keys))
  else
    barrel:drive(clamp(0.3 + 2 * (STROLL - barrel.speed)), 0.4 * whim(player.time() / 4))
  end
end

player.hint("w a s d, arrows", "drive the barrel")
player.hint("f", "make the fireflies flock, or drift")

function on.key(name, down)
  if throttle_keys[name] or steer_keys[name] then
    state.driven = true
    scene.camera.chase = 1.2  -- A driver needs to see ahead.
  elseif name == "f" and down then
    scene.fireflies.flocking = not scene.fireflies.flocking
  end
end
