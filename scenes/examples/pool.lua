-- One long wave and three short ones, about 120 degrees apart. "single" solves for one ray a
-- pixel, and breaks up where rays cross; "full" adds up every ray.

local pool = scene.pool

player.hint("space, r, e", "one ray or all; show the rays; show the error")
function on.key(name, down)
  if not down then return end
  if name == "space" then pool.caustics = pool.caustics == "full" and "single" or "full" end
  if name == "r" then pool.show_rays = not pool.show_rays end
  if name == "e" then pool.show_residual = not pool.show_residual end
end

function on.update()
  scene.caption.text = ('"%s"    Space: solver    R: rays    E: residual'):format(pool.caustics)
end
