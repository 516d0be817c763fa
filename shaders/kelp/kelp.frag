#include "leaf.glsl"
#include "lib/key_share.glsl"

#ifdef LEAN
in vec3 v_light;
#else
in vec3 v_position;
in vec3 v_normal;
in vec4 v_leaf;
#endif
out vec4 o_color;

void main() {
#ifdef LEAN
  o_color = finish(v_light);
#else
  // Fine wrinkles run out from the midrib.
  float wrinkle = v_leaf.x * 70.0 - abs(v_leaf.y) * 7.0;
  float shade = (1.0 + 0.13 * sin(wrinkle) * saturate(1.5 - fwidth(wrinkle))) * mix(0.62, 1.0, smoothstep(0.0, 0.35, abs(v_leaf.y)));
  Light light = light_at(v_position);
  o_color = finish(shade_leaf(v_leaf, shade, v_position, unit(v_normal), light, key_share(v_position + light.toward * 0.06, vec3(0))));
#endif
}
