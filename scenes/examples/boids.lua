-- Open "rules" in the panel and drag a slider, or try --set rules.alignment=0. G shows the grid.

function on.update()
  local rules, fish = scene.rules, scene.fish
  fish.separation, fish.alignment, fish.cohesion = rules.separation, rules.alignment, rules.cohesion
  scene.caption.text = ("separation %.1f    alignment %.1f    cohesion %.1f"):format(
    rules.separation, rules.alignment, rules.cohesion)
end

player.hint("g", "show the grid")
function on.key(name, down)
  if name == "g" and down then scene.fish.show_grid = not scene.fish.show_grid end
end
