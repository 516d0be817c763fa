uniform float amount;

void surface(inout Surface s, Point p) {
  s.color *= amount + 0.1 * sin(p.position.x + p.local.y + p.to_eye.z + p.uv.x + p.time);
  s.emission += 0.01 * s.normal.y * (s.roughness + s.metallic);
}
