// The key light's shadows.
#include "frame.glsl"
#include "math.glsl"

#ifndef CASCADES
#define CASCADES 3
#endif

uniform sampler2DArrayShadow u_shadows;

// Where a position is in the finest cascade that holds it: xyz from -1 to 1, and w the cascade.
// `margin`, from 0 to 1, moves the border between cascades, to blur it.
vec4 shadow_place(vec3 position, vec3 normal, float margin) {
  mat3 to_light = transpose(mat3(frame.shadow_axes[0].xyz, frame.shadow_axes[1].xyz, frame.shadow_axes[2].xyz));
  vec3 point = to_light * position;
  vec4 place = vec4(2, 2, 0, 0);
  for (int cascade = CASCADES - 1; cascade >= 0; cascade--) {
    vec3 inside = (point - frame.cascades[cascade].xyz) * frame.cascades[cascade].w;
    float extent = max(max(abs(inside.x), abs(inside.y)), abs(inside.z));
    if (extent < (cascade == CASCADES - 1 ? 0.98 : 0.98 - 0.15 * margin)) place = vec4(inside, cascade);
  }
  // Stepping off the surface by a texel or two keeps it from shadowing itself.
  place.xyz += to_light * normal * (2.0 * frame.shadow_axes[0].w);
  return place;
}

float shadow_tap(vec4 place, vec2 texels) {
  vec3 at = vec3(place.xy + texels * frame.shadow_axes[0].w, place.z) * 0.5 + 0.5;
  // The last cascade fades out.
  float beyond = place.x > 1.5 ? 1.0 : place.w == float(CASCADES - 1) ? smoothstep(0.7, 0.97, max(abs(place.x), abs(place.y))) : 0.0;
  return mix(texture(u_shadows, vec4(at.xy, place.w, at.z)), 1.0, beyond);
}

// One filtered tap, from 0 in shadow to 1 in the light.
float shadow_hard(vec3 position) { return shadow_tap(shadow_place(position, vec3(0), 0.0), vec2(0)); }

// `noise`, from 0 to 1, should differ from pixel to pixel.
float shadow_soft(vec3 position, vec3 normal, float noise) {
#ifdef LEAN
  return shadow_tap(shadow_place(position, normal * 0.7, 0.0), vec2(0));
#else
  const int TAPS = QUALITY < 2 ? 2 : QUALITY == 2 ? 5 : 10;
  const float RADIUS = QUALITY < 2 ? 1.0 : QUALITY == 2 ? 2.2 : 3.2; // Texels.
  vec4 place = shadow_place(position, normal * RADIUS * 0.6, noise);
  vec2 turn = unit_circle(noise * TAU) * RADIUS;
  float sum = 0.0;
  for (int i = 0; i < TAPS; i++) {
    vec2 offset = disc_point(i, TAPS);
    sum += shadow_tap(place, offset.x * turn + offset.y * vec2(-turn.y, turn.x));
  }
  return sum / float(TAPS);
#endif
}
