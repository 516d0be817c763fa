// Reading the caustic maps, which src/objects/water/caustics.h describes.
#include "frame.glsl"

uniform sampler2D u_caustics;

const float CAUSTIC_RANGE = QUALITY == 0 ? 5.0 : 1.0; // What a texel of 1 stands for.

vec2 caustic_place(vec3 position, float depth) {
  return (position.xz + frame.water_key.xz * (depth / frame.water_key.y)) * frame.caustic_scale + frame.caustic_offset;
}

// Each slice's weight at a depth. What they lack of 1 goes to the even light of the surface. Two
// sharp slices blended would show double lines, so a slice holds for some way above its own depth.
vec4 caustic_weights(vec2 place, float depth) {
  float slice = clamp(depth / frame.caustic_depth, 0.0, 1.0) * frame.caustic_slices;
  slice = floor(slice) + smoothstep(0.05, 0.7, fract(slice));
  vec2 off_center = abs(place - 0.5);
  float inside = 1.0 - frame.caustic_edge * smoothstep(0.36, 0.49, max(off_center.x, off_center.y));
  return max(1.0 - abs(vec4(1, 2, 3, 4) - slice), 0.0) * inside;
}

// Sunlight relative to flat water. Blue bends more than red, which fringes every line with color.
vec3 caustic_light(vec3 position, float depth) {
  vec2 place = caustic_place(position, depth);
  vec4 weights = caustic_weights(place, depth);
#ifdef RESIDUAL
  // The map holds the solver's miss, which is shown from blue through green to red.
  float miss = dot(CAUSTIC_RANGE * texture(u_caustics, place), weights);
  return 2.5 * max(1.0 - 2.0 * abs(miss - vec3(1, 0.5, 0)), 0.0) * dot(weights, vec4(1));
#endif
  vec3 light = vec3(dot(CAUSTIC_RANGE * texture(u_caustics, place) - 1.0, weights));
#if QUALITY >= 2
  const float DISPERSION = 0.004; // Radians, at a low sun.
  vec2 fringe = frame.water_key.xz * (DISPERSION * depth * frame.caustic_scale);
  light.r = dot(texture(u_caustics, place + fringe) - 1.0, weights);
  light.b = dot(texture(u_caustics, place - fringe) - 1.0, weights);
#endif
  return max(1.0 + light, 0.0);
}
