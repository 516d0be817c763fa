// For vertex shaders. With LEAN, the light and the medium are worked out here and interpolated, and
// lit.glsl reads them.
#include "light.glsl"

#if defined(LEAN) && !defined(SHADOW_PASS)
out vec3 v_key;
out vec3 v_above;
out vec3 v_below;
out vec3 v_clear;
out vec3 v_haze;

void emit_ambience(vec3 position) {
  Light light = light_at(position);
  Medium medium = medium_to(position);
  v_key = light.key;
  v_above = light.above;
  v_below = light.below;
  v_clear = medium.clear;
  v_haze = medium.glow;
}
#else
void emit_ambience(vec3 position) {}
#endif
