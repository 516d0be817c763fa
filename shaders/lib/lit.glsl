// For fragment shaders: a surface under all the scene's light, seen through its air or water. The
// vertex shader calls emit_ambience.
#include "key_share.glsl"

#ifdef LEAN
in vec3 v_key;
in vec3 v_above;
in vec3 v_below;
in vec3 v_clear;
in vec3 v_haze;

Light light_here(vec3 position) { return Light(depth_at(position) > 0.0 ? frame.water_key : frame.key, v_key, v_above, v_below); }
Medium medium_here(vec3 position) { return Medium(v_clear, v_haze); }
#else
Light light_here(vec3 position) { return light_at(position); }
Medium medium_here(vec3 position) { return medium_to(position); }
#endif

vec4 light_surface(Surface surface, vec3 position, vec3 geometric_normal) {
  Light light = light_here(position);
  return finish(seen_through(medium_here(position), shade(surface, position, light, light.key * key_share(position, geometric_normal))));
}

// The same with no highlight or reflection, for a third of the work.
vec4 light_matte(Surface surface, vec3 position, vec3 geometric_normal) {
  Light light = light_here(position);
  vec3 arriving = light.key * key_share(position, geometric_normal) * saturate(dot(surface.normal, light.toward)) +
                  ambient_on(light, surface.normal) * (1.2 * surface.occlusion) + lamps_on(position, surface.normal);
  return finish(seen_through(medium_here(position), surface.color * arriving));
}
