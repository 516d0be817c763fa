// The streamed ground, as src/objects/terrain/terrain_stream.h lays it out.
#include "frame.glsl"

const int GROUND_LEVELS = 9;

uniform sampler2DArray u_ground;
uniform vec2 u_ground_offsets[GROUND_LEVELS];
uniform vec4 u_ground_layout; // The finest chunk's size; chunks in a window; reach in chunks; the finest level there is.

// From 0 to 1 across the outer half chunk of a level, where it turns into the next.
float ground_morph(vec2 place, float chunk_size) {
  return clamp(2.0 * (max(abs(place.x), abs(place.y)) / chunk_size - u_ground_layout.z) + 1.0, 0.0, 1.0);
}

vec3 ground_level(vec2 place, float level) {
  level = min(level, float(GROUND_LEVELS - 1));
  vec2 at = place / (u_ground_layout.x * u_ground_layout.y * exp2(level)) + u_ground_offsets[int(level)];
  return textureLod(u_ground, vec3(at, level), 0.0).xyz;
}

// The height relative to the eye, and the slope in x and z.
vec3 ground_at(vec2 place) {
#ifdef LEVEL_GROUND
  return vec3(-frame.pattern_origin.y, 0, 0);
#else
  float reaches = max(abs(place.x), abs(place.y)) / (u_ground_layout.x * u_ground_layout.z);
  float level = max(ceil(log2(reaches + 1e-6)), u_ground_layout.w);
  vec3 ground = mix(ground_level(place, level), ground_level(place, level + 1.0), ground_morph(place, u_ground_layout.x * exp2(level)));
  return vec3(ground.x - frame.pattern_origin.y, ground.yz);
#endif
}

vec3 slope_normal(vec2 slope) { return normalize(vec3(-slope.x, 1, -slope.y)); }
