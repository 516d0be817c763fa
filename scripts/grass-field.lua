-- Directs the grass field: the barrel's controls, its wandering, and the passing day.
--   W S or up, down: throttle     A D or left, right: steer     F: the fireflies' flocking

local barrel = scene.barrel

local DAY = 480       -- Seconds from one afternoon to the next.
local STROLL = 1.5    -- The barrel's own pace, in m/s.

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

-- Holds a steady pace up hill and down, and meanders on two sines that never fall into step.
local function wander(time)
  local steer = 0.2 * math.sin(time / 2.3) + 0.1 * math.sin(time / 5.9 + 3)
  return clamp(0.3 + 2 * (STROLL - barrel.speed)), steer
end

-- The sun starts 13 degrees up and sinking, and sets after some 30 seconds.
local function move_sun(time)
  local hour = 2 * math.pi * time / DAY + 1.12
  scene.sky.sun_elevation = 32 * math.cos(hour) - 1
  scene.sky.sun_azimuth = math.deg(hour) - 40
end

function on.update()
  move_sun(player.time())
  if state.driven then
    barrel:drive(held(throttle_keys), held(steer_keys))
  else
    barrel:drive(wander(player.time()))
  end
end

function on.key(name, down)
  if throttle_keys[name] or steer_keys[name] then
    state.driven = true
  elseif name == "f" and down then
    scene.fireflies.flocking = not scene.fireflies.flocking
  end
end
