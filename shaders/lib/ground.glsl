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

float level_at(vec2 place) {
  float reaches = max(abs(place.x), abs(place.y)) / (u_ground_layout.x * u_ground_layout.z);
  return max(ceil(log2(reaches + 1e-6)), u_ground_layout.w);
}

// The height relative to the eye, and the slope in x and z. It may step a little between levels.
vec3 ground_under(vec2 place) {
#ifdef LEVEL_GROUND
  return vec3(-frame.pattern_origin.y, 0, 0);
#else
  return ground_level(place, level_at(place)) - vec3(frame.pattern_origin.y, 0, 0);
#endif
}

// The same with no steps, as the ground is drawn.
vec3 ground_at(vec2 place) {
  float level = level_at(place);
  vec3 coarser = ground_level(place, level + 1.0) - vec3(frame.pattern_origin.y, 0, 0);
  return mix(ground_under(place), coarser, ground_morph(place, u_ground_layout.x * exp2(level)));
}

vec3 slope_normal(vec2 slope) { return normalize(vec3(-slope.x, 1, -slope.y)); }
