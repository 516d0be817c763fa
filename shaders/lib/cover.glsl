// Grass as a whole: where it grows, its color, and how it takes the light. Blades and the ground
// share these, which is what lets the one give way to the other unseen.
#include "light.glsl"
#include "sway.glsl"

const int MOST_PATCHES = 8;
const int COVER_VECTORS = 5 + MOST_PATCHES;

// Packed by bind_cover in src/objects/grass/grass_draw.c.
#define COVER vec4 cover[COVER_VECTORS]
#define ROOT_COLOR cover[0].rgb
#define BED_LEVEL cover[0].w
#define TIP_COLOR cover[1].rgb
#define BED_SCALE cover[1].w
#define DRY_COLOR cover[2].rgb
#define DRYNESS cover[2].w
#define BED_OFFSET cover[3].xy
#define HEIGHTS cover[3].zw
#define MAX_SLOPE cover[4].x
#define BLADES_END cover[4].y
#define OPACITY cover[4].z
#define PATCH_COUNT cover[4].w // -1 if it grows everywhere.

uniform vec4 u_cover_0[COVER_VECTORS];

uniform sampler2D u_trample;
uniform vec4 u_trample_place; // The eye's place in the map, the map's scale, and the count recovered so far.

// From 0 where nothing grows to 1 where it is thickest. grass_most_growth in
// src/objects/grass/grass_survey.c must never be under this.
float growth_at(COVER, vec3 position, vec3 normal) {
  vec2 noise = pattern_texel(BED_OFFSET + position.xz * BED_SCALE).xy;
  float growth = smoothstep(-0.09, 0.09, BED_LEVEL - noise.x);
  float height = position.y + 0.15 * noise.y;
  growth *= smoothstep(-0.2, 0.2, min(height - HEIGHTS.x, HEIGHTS.y - height));
  growth *= smoothstep(-0.05, 0.02, MAX_SLOPE - acos(min(normal.y, 1.0)));
  float inside = PATCH_COUNT < 0.0 ? 1.0 : 0.0;
  for (int i = 0; i < int(PATCH_COUNT); i++) {
    vec3 circle = cover[5 + i].xyz;
    float edge = min(0.25 * circle.z, 1.0) + 1e-4;
    inside = max(inside, smoothstep(0.0, edge, circle.z - distance(position.xz, circle.xy) - edge * 0.5 * abs(noise.y)));
  }
  return growth * inside;
}

// `broad` is a pattern with features of some metres, and `own` a clump's or a blade's own number; both
// are from about -1 to 1.
vec3 tip_color(COVER, vec2 broad, float own) {
  float dry = smoothstep(-0.7, 0.7, 0.75 * broad.x + 0.6 * own + DRYNESS * 2.0 - 1.0) * saturate(DRYNESS * 8.0);
  vec3 green = TIP_COLOR * mix(vec3(0.55, 0.72, 0.8), vec3(1.2, 1.1, 0.9), saturate(0.5 + 0.55 * broad.y + 0.35 * own));
  return mix(green, DRY_COLOR, dry);
}

// How flat the grass lies, from 0 to 1, and in yz which way.
vec3 trampling_at(vec2 place) {
  vec2 offset = place * u_trample_place.z;
  vec3 texel = textureLod(u_trample, u_trample_place.xy + offset, 0.0).xyz;
  float flatness = saturate(texel.x - u_trample_place.w) * (1.0 - smoothstep(0.4, 0.47, max(abs(offset.x), abs(offset.y))));
  // Blades give way easily and rise slowly, so they look flatter than the linear measure.
  return vec3(smoothstep(0.0, 0.55, flatness), texel.yz);
}

// What a mass of blades sends to the eye for each unit of key light: some reflected, some let
// through against the light, and a sheen where they are `bowed`, from 0 to 1, and show their backs.
vec3 canopy_response(vec3 color, vec3 ground_normal, vec3 to_eye, vec3 to_light, float bowed) {
  float backlit = saturate(-dot(to_eye, to_light));
  // Upright blades catch a low sun that level ground would not.
  float facing = saturate(dot(ground_normal, to_light) * 0.62 + 0.27 + 0.1 * dot(to_eye, to_light));
  vec3 through = color * vec3(1.25, 1.15, 0.5) * (0.1 * backlit + 0.5 * fifth_power(backlit));
  float sheen = bowed * bowed * (0.06 + 0.12 * square(square(backlit)));
  return color * facing * (0.7 + 0.5 * bowed) + through + sheen * vec3(1.0, 1.0, 0.7);
}

// The share of the key light that reaches a blade. Light finds its way through and between blades, so
// their shadows start a little way off.
vec3 key_among_blades(vec3 position) { return caustics_at(position) * mix(0.07, 1.0, shadow_hard(position + frame.key * 0.12)); }
