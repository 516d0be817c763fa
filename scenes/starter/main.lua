-- Top-level code runs at the start, and again after every save. `state` outlives those reloads.
state.hurry = state.hurry or false

-- Sixty times a second. Any parameter of any object can be read and set.
function on.update()
  local turn = player.time() / 8
  scene.fish.center = {2 * math.cos(turn), -3.5, 2 * math.sin(turn)}
  scene.fish.min_speed = state.hurry and 2 or 0.6
end

player.hint("space", "make the fish hurry")  -- For the list of controls in the terminal.
function on.key(name, down)
  if name == "space" and down then
    state.hurry = not state.hurry
  end
end
