-- A hundred drops a second, over the whole of the lake's near basin.
local due = 0

function on.update(dt)
  due = due + 100 * dt
  while due >= 1 do
    due = due - 1
    scene.ripples:drop(30 * math.random(), 24 * math.random() - 12, 0.08, -0.04)
  end
end
