-- Directs the beach: the last hour of a day in two minutes, from the palms, the swash and the surf.

local shots = require "shots"
local track = require "track"

local sea = scene.sea --[[@as eelgrass.water]]

local DAY = 120 -- Seconds.

track.play(scene.sky, "sun_elevation", {
  loop = DAY, {0, 7}, {80, 1, "linear"}, {100, -1.5}, {DAY, 7},
})

---A course that rides over the waves.
---@param keys table[]
---@return fun(seconds: number): number[]
local function over_the_water(keys)
  local course = track.new(keys)
  return function(seconds)
    local x, y, z = table.unpack(course(seconds))
    return {x, y + math.max(sea:height(x, z), 0), z}
  end
end

shots.play {
  loop = DAY,
  -- From under the palms, across the bay to the headland.
  {
    at = 0, blend = 8, target = {-30, 3, 38},
    position = track.new {{0, {23, 3.6, -6}}, {26, {18, 2.8, -3}}},
  },
  -- Down on the wet sand, where the swash runs out.
  {
    at = 24, blend = 6, target = {-40, 0.5, 32},
    position = track.new {{0, {8, 1.5, 2}}, {26, {7, 1.3, 9}}},
  },
  -- Along the line of the breakers, to the rocks.
  {
    at = 48, target = {-58, 1.2, 48},
    position = over_the_water {{0, {-33, 1.2, 0}}, {22, {-30, 1.2, 10}}},
  },
  -- With the gulls, to see the sets turn into the bay.
  {at = 70, position = track.new {{0, {30, 26, -50}}, {22, {20, 18, -25}}}, target = {-35, 0, 30}},
  -- The afterglow in the sand's mirror.
  {at = 90, blend = 7, position = {7, 1.5, 4}, target = {-40, 4, 28}},
}
