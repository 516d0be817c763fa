uniform vec3 vein;
uniform float glow;

void surface(inout Surface s, Point p) {
  float swirl = pattern(p.local.xy, 0.5).x + pattern(p.local.zy, 0.5).y;
  float line = 1.0 - smoothstep(0.0, 0.55, abs(sin(9.0 * p.local.y + 4.0 * swirl)));
  s.color = mix(vec3(0.75, 0.72, 0.66), vein, line);
  s.roughness = 0.15;
  s.emission = vein * line * glow;
}
