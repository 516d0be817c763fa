local rig = require "rig"
local task = require "task"
local tween = require "tween"

local PACE = 0.8 -- m/s. The walk was made for this speed, so at it the hooves do not slide.

---@type Ride
local ride = {speed = PACE, ground = scene.land}
rig.ride(scene.deer, scene.trail, ride)

---Fades to a clip, while the deer's speed changes to suit it.
---@param clip "walk" | "stand" | "graze"
---@param seconds number
local function play(clip, seconds)
  scene.deer.animation = clip
  tween.to(ride, "speed", clip == "walk" and PACE or 0, scene.deer.animation_fade)
  task.wait(seconds)
end

task.run(function()
  while true do
    play("walk", 12)
    play("stand", 2)
    play("graze", 7)
    play("stand", 4)
  end
end)
