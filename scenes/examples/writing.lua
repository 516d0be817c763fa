-- The path spells "eel". Set word.show_marks to see it, and move its points while it is written.

local rig = require "rig"
local task = require "task"

task.run(function()
  while true do
    task.wait_for(rig.ride(scene.pen, scene.word, {speed = 4}))
    task.wait(40) -- Then it jumps back, which leaves no trail, and goes over the word again.
  end
end)
