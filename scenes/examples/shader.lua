function on.update()
  local time = player.time()
  scene.marble.heading = 12 * time
  scene.marble.uniforms = {vein = "#1c6f8c", glow = 0.5 + 0.5 * math.sin(time)}
end
