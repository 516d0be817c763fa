-- Directs the forest pond: a shower that comes and goes, the camera's drift, and food for the koi.

local track = require "track"

local sky = scene.sky
local camera = scene.camera --[[@as eelgrass.camera]]
local ripples = scene.ripples --[[@as eelgrass.ripples]]
local koi = scene.koi --[[@as eelgrass.flock]]

local FAIR = {clouds = sky.clouds, mist = sky.mist, wind = scene.wind.speed}
local DOWNPOUR = 22000 -- Drops a second.
local DRIFT = 90       -- Seconds for the camera to go along the bank and back.
local EYE = camera.position

-- The clouds gather before the rain, and part after it.
local gloom = track.new {loop = 100, {24, 0}, {42, 1}, {64, 1}, {82, 0}, {100, 0}}
local rain = track.new {loop = 100, {36, 0}, {48, 1}, {58, 1}, {68, 0}, {100, 0}}

---@param fair number
---@param foul number
---@return number
local function weathered(fair, foul)
  return fair + (foul - fair) * gloom()
end

function on.update()
  sky.clouds = weathered(FAIR.clouds, 0.88)
  sky.mist = weathered(FAIR.mist, 0.75 * FAIR.mist)
  scene.wind.speed = weathered(FAIR.wind, 4)
  scene.rain.rate = DOWNPOUR * rain()
  local swing = math.sin(2 * math.pi * player.time() / DRIFT)
  camera.position = {EYE[1] + 0.5 * swing * swing, EYE[2], EYE[3] + 1.6 * swing}
end

player.hint("click", "on the water: feed the koi")

function on.pointer(x, y, button, down)
  if button ~= "left" or not down then return end
  local name, hit_x, hit_y, hit_z = player.cast(camera:ray(x, y))
  if name ~= "pond" then return end
  ripples:drop(hit_x, hit_z, 0.13, -0.07)
  koi:attract(hit_x, hit_y - 0.15, hit_z, 8, 10)
  return true
end
