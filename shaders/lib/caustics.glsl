// Reading the caustic maps, which src/objects/water/caustics.h describes.
#include "water.glsl"

uniform sampler2DArray u_caustics;

vec2 caustic_place(WaterBody water, vec3 position) {
  return (position.xz + the_waters.key.xz * ((water.level - position.y) / the_waters.key.y)) * water.caustic_scale + water.caustic_offset;
}

// Each slice's weight at a depth. What they lack of 1 goes to the even light of the surface. Two
// sharp slices blended would show double lines, so a slice holds for some way above its own depth.
vec4 caustic_weights(WaterBody water, vec2 place, float depth) {
  float slice = clamp(depth / (water.caustic_depth + 1e-9), 0.0, 1.0) * water.caustic_slices;
  slice = floor(slice) + smoothstep(0.05, 0.7, fract(slice));
  vec2 off_center = abs(place - 0.5);
  float inside = 1.0 - water.caustic_edge * smoothstep(0.36, 0.49, max(off_center.x, off_center.y));
  return max(1.0 - abs(vec4(1, 2, 3, 4) - slice), 0.0) * inside;
}

vec4 caustic_slices(WaterBody water, vec2 place) { return CAUSTIC_RANGE * texture(u_caustics, vec3(place, water.layer)); }

// Sunlight relative to flat water. Blue bends more than red, which fringes every line with color.
vec3 caustics_at(vec3 position, Immersion point) {
#ifdef CAUSTICS
  WaterBody water = water_body(point.water);
  vec2 place = caustic_place(water, position);
  vec4 weights = caustic_weights(water, place, point.depth);
  // In a view of many tiles the chop's few waves would look woven.
  weights *= 1.0 - (1.0 - water.caustic_edge) * smoothstep(0.7, 1.7, length(position) * length(frame.up) * water.caustic_scale * (1.0 - frame.is_second));
  vec4 slices = caustic_slices(water, place);
  vec3 light = vec3(dot(slices - 1.0, weights));
  if (HAS_CAUSTIC_FRINGES) {
    const float DISPERSION = 0.004; // Radians, at a low sun.
    vec2 fringe = the_waters.key.xz * (DISPERSION * (water.level - position.y) * water.caustic_scale);
    light.r = dot(caustic_slices(water, place + fringe) - 1.0, weights);
    light.b = dot(caustic_slices(water, place - fringe) - 1.0, weights);
  }
#ifdef RESIDUAL
  // The map holds the solver's miss, which is shown from blue through green to red.
  if (water.shows_residual > 0.0) return 2.5 * max(1.0 - 2.0 * abs(dot(slices, weights) - vec3(1, 0.5, 0)), 0.0) * dot(weights, vec4(1));
#endif
  return max(1.0 + light, 0.0);
#else
  return vec3(1);
#endif
}
