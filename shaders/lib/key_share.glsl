// For fragment shaders only.
#include "light.glsl"

// The share of the key light that arrives. `normal` is the geometry's own.
vec3 key_share(vec3 position, vec3 normal) {
  return caustics_at(position) * shadow_soft(position, normal, dither(gl_FragCoord.xy));
}
