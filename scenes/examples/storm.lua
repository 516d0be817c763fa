local blend = require "blend"
local noise = require "noise"
local track = require "track"

local sky, sea, camera = scene.sky, scene.sea, scene.camera

-- From 0, calm, to 1. A track is a function of the clock, so --start 22 lands in the worst of it.
local fury = track.new {loop = 50, {3, 0}, {20, 1}, {28, 1}, {46, 0}}
local gusts = noise.new(1, 3)

function on.update()
  local storm = fury()
  sea.wind_speed = blend.mix(1.5, 15, storm)
  sea.swell = blend.mix(0.2, 2.2, storm)
  sky.clouds = blend.mix(0.35, 0.95, storm, "out_quad")
  sky.cloud_speed = blend.mix(12, 90, storm)
  sky.fog_distance = blend.mix(3000, 500, storm, "out_cubic")
  camera.exposure = blend.mix(0, -0.2, storm)
  camera.tint = blend.mix("#ffffff", "#d4e4f4", storm)
  scene.boat.roll = storm * (14 + 12 * gusts(player.time() / 2))
end
