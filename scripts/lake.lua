-- Directs the lake: the boat's course, the pointer's rings and wakes, and a passing shower.

local rig = require "rig"
local track = require "track"
local vec = require "vec"

local ripples = scene.ripples

local DOWNPOUR = 30 -- Drops a second at the shower's height.

rig.ride(scene.boat, scene.course, {speed = 1.3})
track.play(scene.boat, "roll", {loop = 7, {0, 3}, {3.5, 7}, {7, 3}})
scene.barrel:drive(0.05, 0.12) -- It drifts in a small circle.

-- A hollow, with its water heaped up round it.
local function dent(x, z, radius, depth)
  ripples:drop(x, z, radius, -depth)
  ripples:drop(x, z, 2 * radius, depth / 4)
end

local finger -- Where a drag on the water has got to.

local function on_water(x, y)
  local name, hit_x, _, hit_z = player.cast(scene.camera:ray(x, y))
  return name == "lake" and {hit_x, 0, hit_z} or nil
end

player.hint("click, drag", "on the water: make a ring, or a wake")

-- Returning true keeps the drag from the camera. One that starts on land or sky still turns it.
function on.pointer(x, y, button, down)
  if button ~= "left" then return end
  finger = down and on_water(x, y) or nil
  if finger then
    dent(finger[1], finger[3], 0.17, 0.4)
    return true
  end
end

-- A row of small dents, close enough together to leave one wake however fast the pointer goes.
function on.move(x, y)
  local to = finger and on_water(x, y)
  local dents = to and math.min(vec.distance(finger, to) // 0.08, 200) or 0
  for i = 1, dents do
    local at = vec.mix(finger, to, i / dents)
    dent(at[1], at[3], 0.14, 0.04)
  end
  if dents > 0 then finger = to end
end

-- From 0, when only a fish breaks the surface now and then, to 1.
local shower = track.new {loop = 70, {35, 0}, {52, 1}, {70, 0}}

function on.update(dt)
  local strength = shower()
  scene.sky.clouds = 0.5 + 0.4 * strength
  scene.sky.fog_distance = 1400 / (1 + 3 * strength)
  if math.random() < (0.9 + DOWNPOUR * strength) * dt then
    local x, z = 2 + 15 * math.random() ^ 1.4, 13 * math.random() - 5
    dent(x, z, 0.13, 0.3 - 0.18 * strength)
  end
end
