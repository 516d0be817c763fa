uniform float amount;

vec3 post(vec3 color, Pixel p) {
  return color * (1.0 - amount * p.uv.y / p.size.y);
}
