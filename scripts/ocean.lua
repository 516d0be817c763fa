-- Directs the ocean. One number, the weather's fury, sets the sea, the sky and the rain, and the
-- helm keeps the sloop on a reach through it all.

local blend = require "blend"
local noise = require "noise"
local rig = require "rig"
local shots = require "shots"
local task = require "task"
local track = require "track"
local vec = require "vec"

local boat = scene.boat --[[@as eelgrass.model]]
local sea = scene.sea --[[@as eelgrass.water]]
local sky = scene.sky --[[@as eelgrass.sky]]
local bow_spray = scene.bow_spray --[[@as eelgrass.particles]]
local camera = scene.camera

local DAY = 150 -- Seconds.
local REACH = -45 -- The course, in degrees from the way that the wind blows.

local fury = track.new {
  loop = DAY, {22, 0}, {42, 0.45, "in_sine"}, {64, 1, "out_sine"}, {92, 1}, {128, 0.2}, {DAY, 0},
}
local gloom = track.new {loop = DAY, {36, 0}, {66, 1}, {90, 1}, {106, 0}}
local gusts, wandering = noise.new(1, 3), noise.new(2, 2)

track.play(sky, "sun_elevation", {
  loop = DAY, {0, 2}, {30, 9, "linear"}, {70, 24, "linear"}, {105, 20}, {DAY, 2},
})

local function make_weather()
  local storm, dark = fury(), gloom()
  sea.wind_speed = blend.mix(1.2, 31, storm)
  sea.fetch = blend.mix(5e3, 7e4, storm)
  sea.swell = blend.mix(0.5, 2.4, storm)
  scene.wind.speed = 0.5 * sea.wind_speed
  scene.rain.rate = blend.mix(0, 30000, 2.5 * dark - 1.5)
  sky.clouds = blend.mix(0.38, 0.97, dark, "out_quad")
  sky.cloud_speed = blend.mix(10, 70, storm)
  sky.fog_distance = blend.mix(9000, 900, dark, "out_cubic")
  camera.exposure = 0.55 * dark
  camera.tint = blend.mix("#ffffff", "#d8e8f0", dark)
end

-- She heels to the gusts, surges down the waves, and is never quite on her course.
local function steer()
  local storm, now = fury(), player.time()
  local x, _, z = table.unpack(boat.position)
  local course = sea.wind_direction + REACH + (4 + 8 * storm) * wandering(now / 7)
  boat.heading = blend.mix(boat.heading, course, 0.02)
  boat.roll = blend.mix(3, 13, storm) * (1 + 0.4 * gusts(now / 3))
  boat.wake = blend.mix(0.8, 0.35, 2 * storm)
  local way = vec.toward(boat.heading, 0)
  local speed = blend.mix(2.8, 4.2, storm) + 0.4 * vec.dot(way, {sea:velocity(x, -1, z)})
  boat.position = vec.add({x, 0, z}, vec.scale(way, speed / 60))
end

local function throw_spray()
  local speed, x, y, z = boat:slam()
  if speed > 1.4 then bow_spray:burst_at(x, y, z, math.floor(60 * math.min(speed, 4))) end
end

function on.update()
  make_weather()
  steer()
  throw_spray()
end

rig.attach(scene.lantern, boat, {node = "lantern"})

-- Lightning strikes somewhere beyond the boat, as the camera sees it.
task.every(3.7, function(count)
  if gloom() < 0.9 or count % 3 == 0 then return end
  local heading = vec.angles(vec.sub(boat.position, camera.position)) + 35 * gusts(count * 9.1)
  local at = vec.add(boat.position, vec.scale(vec.toward(heading, 0), 350 + 130 * (count % 4)))
  sky:lightning(at[1], 0, at[3])
end)

---A point that keeps its place beside the boat: ahead on her course, up, and to the right. It rises
---and falls with the water round it, and never goes under.
---@param offset number[]
---@return fun(): number[]
local function alongside(offset)
  return function()
    local at = vec.add(boat.position, vec.rotate(offset, sea.wind_direction + REACH, 0, 0))
    local sum = 0
    for heading = 0, 300, 60 do
      local way = vec.toward(heading, 0)
      sum = sum + sea:height(at[1] + 5 * way[1], at[3] + 5 * way[3])
    end
    return {at[1], math.max(offset[2] + sum / 9, sea:height(at[1], at[3]) + 0.6), at[3]}
  end
end

shots.play {
  loop = DAY,
  -- Astern, with the sunrise ahead and the wake between.
  {at = 0, blend = 10, position = alongside {-21, 3.2, -5}, target = alongside {0, 3.2, 3}},
  -- From above, while the wind gets up.
  {at = 11, blend = 9, position = alongside {-30, 11, 7}, target = alongside {-5, 1, 0}},
  -- Low on her lee bow.
  {at = 32, blend = 12, position = alongside {15, 1.7, 14}, target = alongside {0, 3.4, -1}},
  -- In the troughs, through the worst of it.
  {at = 60, blend = 10, position = alongside {-6, 1.6, 21}, target = alongside {0, 3, 0}},
  {at = 80, blend = 8, position = alongside {-19, 2, 7}, target = alongside {2, 3, -1}},
  -- The sun comes through the crests.
  {at = 100, blend = 8, position = alongside {-22, 1.8, -9}, target = alongside {0, 2.8, 2}},
}
