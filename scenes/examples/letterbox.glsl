uniform float aspect;

vec3 post(vec3 color, Pixel p) {
  float bar = 0.5 - 0.5 * p.size.x / p.size.y / aspect;
  return p.uv.y < bar || p.uv.y > 1.0 - bar ? vec3(0) : color;
}
