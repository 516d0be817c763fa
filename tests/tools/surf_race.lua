-- Turns the swell, so that the surf needs a second train and new tiles.

function on.update()
  scene.sea.swell_direction = 30 + 40 * player.time()
end
