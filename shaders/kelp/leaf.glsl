// The light that leaves a leaf. `leaf` is the way along it and across it, its ripeness
// from 0 to 1, and 0 on the stem.
#include "lib/light.glsl"

uniform vec3 u_color;
uniform vec3 u_tip_color;

// Leaves let light through, so the shadows in a grove are never black.
const float LEAKING = 0.2;

// `share` is how much of the key light arrives.
vec3 shade_leaf(vec4 leaf, float shade, vec3 position, vec3 normal, Light light, vec3 share) {
  normal = faceforward(normal, position, normal);
  vec3 color = mix(u_color, u_tip_color, leaf.z) * shade;
  vec3 key = light.key * mix(share, vec3(1), LEAKING);
  float facing = dot(normal, light.toward);
  float backlit = saturate(dot(unit(position), light.toward));
  vec3 amber = color * vec3(1.45, 1.1, 0.4) * leaf.w;
  return color * (key * saturate(facing * 0.8 + 0.15) + ambient_on(light, normal) + lamplight_at(position, light.point, UP, 1.0).thin) +
         amber * (key * (0.55 * saturate(-facing) + 0.1 + 0.9 * backlit * backlit) + ambient_on(light, -normal) * 0.5);
}
