// The streamed ground, as src/objects/terrain/terrain_stream.h lays it out.
#include "frame.glsl"

const int GROUND_LEVELS = 16;

layout(std140) uniform GroundBlock {
#include "blocks/ground.glsl"
} the_ground;

uniform sampler2DArray u_ground;

// From the center of the levels, along whichever axis is further.
float off_ground_center(vec2 place) { return max(abs(place.x - the_ground.center.x), abs(place.y - the_ground.center.y)); }

// From 0 to 1 across the outer half chunk of a level, where it turns into the next.
float ground_morph(vec2 place, float chunk_size) { return clamp(2.0 * (off_ground_center(place) / chunk_size - the_ground.reach) + 1.0, 0.0, 1.0); }

vec3 ground_texel(vec2 at, float level) {
#ifdef HAS_FLOAT_FILTER
  return textureLod(u_ground, vec3(at, level), 0.0).xyz;
#else
  float side = float(textureSize(u_ground, 0).x);
  vec2 share = fract(at * side - 0.5);
  vec3 first = vec3((floor(at * side - 0.5) + 0.5) / side, level), apart = vec3(1.0 / side, 0, 0);
  return mix(mix(textureLod(u_ground, first, 0.0), textureLod(u_ground, first + apart, 0.0), share.x),
             mix(textureLod(u_ground, first + apart.yxz, 0.0), textureLod(u_ground, first + apart.xxz, 0.0), share.x), share.y).xyz;
#endif
}

// Past the last level's reach a layer holds whatever was last streamed there, so that is never read.
vec3 ground_level(vec2 place, float level) {
  level = min(level, the_ground.coarsest);
  float chunk = the_ground.chunk * exp2(level);
  vec2 reach = vec2(chunk * the_ground.reach);
  place = clamp(place, the_ground.center - reach, the_ground.center + reach);
  return ground_texel(place / (chunk * the_ground.window) + the_ground.offsets[int(level)].xy, level);
}

float level_at(vec2 place) { return max(ceil(log2(off_ground_center(place) / (the_ground.chunk * the_ground.reach) + 1e-6)), the_ground.finest); }

// From 0 to 1 toward where the ground ends.
float ground_rim(vec2 place) { return smoothstep(0.7, 1.0, distance(place, the_ground.center) / the_ground.rim); }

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
  return mix(ground_under(place), coarser, ground_morph(place, the_ground.chunk * exp2(level)));
}

vec3 slope_normal(vec2 slope) { return normalize(vec3(-slope.x, 1, -slope.y)); }
