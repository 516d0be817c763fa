// For the fragment shader of a vertex shader that calls emit_ambience.
#include "lit.glsl"

#ifdef LIGHT_AT_VERTICES
in vec4 v_key;
in vec3 v_above;
in vec3 v_below;
in vec3 v_clear;
in vec3 v_haze;

Light light_here(vec3 position) {
#ifdef WATER
  Immersion point = Immersion(0, v_key.w);
#else
  Immersion point = immersion_at(position);
#endif
  return Light(point.depth > 0.0 ? the_waters.key : the_sky.key, v_key.rgb, v_above, v_below, point);
}
Medium medium_here(vec3 position, Light light) { return Medium(v_clear, v_haze); }
#else
Light light_here(vec3 position) { return light_at(position); }
Medium medium_here(vec3 position, Light light) { return medium_to(position, light.point); }
#endif
