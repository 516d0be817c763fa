// Where the water is: within its bounds, under its level, and across the lens.
#include "frame.glsl"

const float LENS_RADIUS = 0.25; // m

// About how far inside bounds a place is. `bounds` holds their centre and their half size.
float inside_water(vec2 place, vec4 bounds, float is_round) {
  vec2 off = abs(place - bounds.xy);
  vec2 room = bounds.zw - off;
  return is_round > 0.0 ? (1.0 - length(off / bounds.zw)) * min(bounds.z, bounds.w) : min(room.x, room.y);
}

// Under the level of the water that lights the scene; negative in the air.
float depth_at(vec3 position) {
#ifdef WATER
  return inside_water(position.xz, frame.water_bounds, frame.water_round) < 0.0 ? -1e3 : frame.water_level - position.y;
#else
  return -1e3;
#endif
}

// How far under the surface a unit direction leaves the lens, in the lens's radii.
float lens_depth(vec3 direction) {
  vec2 at = direction.xz;
  return dot(frame.lens_water, vec3(1, at)) + dot(frame.lens_curve, vec3(at * at, at.x * at.y)) - direction.y;
}

bool is_at_waterline() { return frame.eye_under == 0.5; }

bool looks_through_water(vec3 direction) { return is_at_waterline() ? lens_depth(direction) > 0.0 : frame.eye_under > 0.0; }
