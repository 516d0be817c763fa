// For fragment shaders: a surface under all the scene's light, seen through its air or water.
#include "light.glsl"

// The share of the key light that arrives. `normal` is the geometry's own.
vec3 key_share(vec3 position, vec3 normal) {
  return caustics_at(position) * shadow_soft(position, normal, dither(gl_FragCoord.xy));
}

// Half floats end at 65504, and bloom would spread an infinity over the whole picture.
vec4 finish(vec3 light) { return vec4(clamp(light, 0.0, 1000.0), 1); }

vec4 light_surface(Surface surface, vec3 position, vec3 geometric_normal) {
  Light light = light_at(position);
  return finish(seen_through(medium_to(position), shade(surface, position, light, light.key * key_share(position, geometric_normal))));
}
