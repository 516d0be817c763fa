-- Directs the shore: one day in two minutes. The barrel rolls down to the sea and home again, and
-- the camera follows it over the water, dives, and comes up at dusk.

local shots = require "shots"
local task = require "task"
local track = require "track"
local vec = require "vec"

local barrel, course, sea = scene.barrel, scene.course, scene.sea

local DAY = 130 -- Seconds.

track.play(scene.sky, "sun_elevation", {
  loop = DAY,
  {0, 38}, {25, 48}, {62, 40}, {75, 0, "linear"}, {86, -6.5, "linear"}, {102, -10}, {DAY, 38},
})
track.play(scene.sky, "sun_azimuth", {
  loop = DAY, {0, 40}, {62, 70, "linear"}, {84, 165}, {100, 180}, {110, 370}, {DAY, 400, "linear"},
})
-- The sea is calm for the barrel's wake and for the fireflies, and livelier for the dive.
track.play(sea, "wind_speed", {loop = DAY, {25, 0.9}, {31, 2.6}, {64, 2.6}, {76, 0.9}})
track.play(scene.fireflies, "glow", {loop = DAY, {72, 0}, {82, 1.3}, {108, 1.3}, {116, 0}})

-- How far round its course the barrel should be, in metres.
local progress = track.new {
  loop = DAY, {0, 1}, {12, 24, "linear"}, {25, 34, "linear"}, {62, 42, "linear"},
  {98, 52, "linear"}, {DAY, course:length() + 1, "linear"},
}

local function clamp(value)
  return math.max(-1, math.min(1, value))
end

-- The barrel steers for a point a little further on, and hurries if it has fallen behind.
local function drive()
  local way = vec.sub({course:at(progress() + 1.5)}, barrel.position)
  local off_course = (vec.angles(way) - barrel.heading + 180) % 360 - 180
  local behind = math.sqrt(way[1] ^ 2 + way[3] ^ 2) - 1.5
  barrel:drive(clamp(0.8 * behind - 0.3 * barrel.speed), clamp(off_course / 40))
end

local function splash_on_entering()
  local x, y, z = table.unpack(barrel.position)
  local depth = sea.level - (y - barrel.radius)
  if depth > 0.2 and not state.wet and barrel.speed > 0 then
    local bow = vec.add({x, y, z}, vec.scale(vec.toward(barrel.heading, 0), 0.45))
    scene.ripples:splash(bow[1], bow[3], 0.55)
    state.wet = true
  elseif depth < -0.3 then
    state.wet = false
  end
end

-- Afloat it bobs, which sends out rings.
task.every(0.35, function(count)
  local x, _, z = table.unpack(barrel.position)
  if scene.land:height(x, z) < sea.level - barrel.radius then
    scene.ripples:drop(x, z, 0.18, (-1) ^ count * (0.035 + 0.09 * math.min(barrel.speed, 1)))
  end
end)

function on.update()
  drive()
  splash_on_entering()
end

-- A point that keeps its place beside the barrel, without bobbing as the barrel does.
local function by_barrel(offset)
  return function()
    local x, _, z = table.unpack(barrel.position)
    x, z = x + offset[1], z + offset[3]
    return {x, math.max(scene.land:height(x, z), sea.level) + offset[2], z}
  end
end

-- Near the surface the camera rides the waves, which keeps the waterline across the lens.
local function afloat(keys)
  local course_of = track.new(keys)
  return function(seconds)
    local x, y, z = table.unpack(course_of(seconds))
    return {x, y + (sea:height(x, z) - sea.level) * math.exp(-4 * y * y), z}
  end
end

shots.play {
  loop = DAY,
  -- Through the meadow, with the bay ahead.
  {at = 0, blend = 6, position = by_barrel {-3.6, 1.6, -2.8}, target = by_barrel {1, 0.9, 1.8}},
  -- Alongside for the splash.
  {at = 7, blend = 4.5, position = by_barrel {0.6, 1.3, -4.6}, target = by_barrel {0.2, 0.5, 0}},
  -- From above: the wake's light on the bed, and the fish.
  {at = 14, blend = 6, position = by_barrel {3.6, 3.9, -1.8}, target = by_barrel {0.4, -0.7, 0.5}},
  -- Down to the waterline, looking back at the land, and on under it.
  {
    at = 24, blend = 6, fov = 62, target = track.new {{12, {9, -0.2, -2}}, {18, {13, -2, 2}}},
    position = afloat {
      {0, {16.5, 0.6, 3}}, {6, {16.3, 0, 2.2}, "out_sine"}, {12, {16.8, 0, 1.2}},
      {18, {17.5, -1.9, -1}},
    },
  },
  -- The school, with the kelp behind it.
  {
    at = 42, blend = 5, target = {15, -1.9, 4},
    position = track.new {{0, {17.5, -2.2, -2}}, {12, {13.5, -2, -2.5}}},
  },
  -- Up at the headland, through Snell's window.
  {
    at = 52, blend = 5, fov = 75, target = track.new {{3, {5, 0, -3}}, {10, {13, 2, -8}}},
    position = track.new {{0, {14, -2.1, -2}}, {12, {14.5, -1.3, -5}}},
  },
  -- Out into the dusk, where the fireflies are mirrored.
  {
    at = 67, blend = 9, target = {-2, 0.9, -4},
    position = track.new {{8, {11, 0.8, 0}}, {40, {7.5, 0.7, -0.5}}},
  },
  -- After the barrel, up the hill into the morning.
  {at = 108, blend = 10, position = by_barrel {4, 2, 3}, target = by_barrel {0, 0.7, 0}},
}
