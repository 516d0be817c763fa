-- What a script of version 1 may count on. The numbers are closed forms, not the player's output.
local function near(a, b) assert(math.abs(a - b) < 1e-4, a .. " is not " .. b) end

near(scene.path:length(), 5)
near(scene.plane:height(10, 3), -8)
near(scene.controls.rain, 3)
near(player.seed(), 7)
near(select(2, player.range(scene.controls, "rain")), 9)
assert(type(player.hash()) == "string" and not player.down("space"))
assert(player.cast(900, -20, 0, 0, -1, 0) == "still")
player.hint("space", "does nothing")
for _, name in ipairs({"blend", "noise", "rig", "shots", "task", "track", "tween", "vec"}) do
  assert(require(name))
end

state.ticks = state.ticks or 0
scene.made = {type = "model", shape = "sphere"}

function on.key() end
function on.pointer() end
function on.move() end
function on.wheel() end

function on.update(dt)
  if dt == 0 then return end
  state.ticks = state.ticks + 1
  near(player.time(), 100 + state.ticks / 60)
  near(scene.still:height(0, 0),
    -50 + 0.1 * math.cos(math.sqrt(9.81 * 2 * math.pi / 10) * player.time()))
  if state.ticks == 1 then require "calls" end
  if state.ticks == 10 then
    scene.made = nil
    print("played")
    player.quit()
  end
end
