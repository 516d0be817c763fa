local noise = require "noise"
local rig = require "rig"

rig.ride(scene.boat, scene.course, {speed = 0.8})
rig.attach(scene.bulb, scene.boat, {offset = {-1.1, 0.9, -0.2}})
rig.attach(scene.lantern, scene.bulb)
rig.attach(scene.searchlight, scene.boat, {offset = {1.35, 0.7, 0}, pitch = -4})

local flicker = noise.new()

function on.update()
  scene.lantern.intensity = 2.5 + flicker(5 * player.time())
end
