// For vertex shaders whose triangles are small enough to light at their corners. Where the quality
// level allows that, the light and the medium are worked out here, and ambience_here.glsl reads them.
#include "light.glsl"

#if defined(LIGHT_AT_VERTICES) && !defined(SHADOW_PASS)
out vec4 v_key; // w is the depth under water.
out vec3 v_above;
out vec3 v_below;
out vec3 v_clear;
out vec3 v_haze;

void emit_ambience(vec3 position) {
  Light light = light_at(position);
  Medium medium = medium_to(position, light.point);
  v_key = vec4(light.key, light.point.depth);
  v_above = light.above;
  v_below = light.below;
  v_clear = medium.clear;
  v_haze = medium.glow;
}
#else
void emit_ambience(vec3 position) {}
#endif
