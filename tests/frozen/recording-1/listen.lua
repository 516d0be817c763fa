-- Prints what reaches the scene and when, but nothing that the simulation works out.
local function say(...)
  print(math.floor(player.time() * 60 + 0.5), ...)
end

say("loaded", player.seed(), scene.camera.fov)

function on.key(name, down) say("key", name, down) end
function on.pointer(x, y, button, down) say("pointer", x, y, button, down) end
function on.move(x, y) say("move", x, y) end
function on.wheel(notches) say("wheel", notches) end

function on.update()
  scene.barrel:drive(player.down("w") and 1 or 0, 0)
  local _, _, _, left_x, left_y, left_z = scene.camera:ray(0, 0.5)
  local _, _, _, right_x, right_y, right_z = scene.camera:ray(1, 0.5)
  local across = math.deg(math.acos(left_x * right_x + left_y * right_y + left_z * right_z))
  local air = scene.air
  local now = ("wind %g toward %g, view %.2f wide"):format(air.speed, air.direction, across)
  if now ~= state.said then say(now) end
  state.said = now
end
