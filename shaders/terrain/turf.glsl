// Up to three covers of grass, which stand in for their blades at a distance.
#include "lib/cover.glsl"

#ifndef COVERS
#define COVERS 0
#endif

uniform vec4 u_cover_1[COVER_VECTORS];
uniform vec4 u_cover_2[COVER_VECTORS];

struct Sward {
  vec3 tips;
  vec3 roots;
  float share;  // Of the ground that it hides.
  float blades; // 1 where blades are drawn, and the ground shows only between them.
};

Sward add_cover(Sward below, COVER, vec3 position, vec3 normal, vec2 broad, float tuft) {
  float share = growth_at(cover, position, normal) * OPACITY;
  float weight = share / (share + below.share * (1.0 - share) + 1e-6);
  float blades = 1.0 - smoothstep(0.1, 0.75, length(position) / BLADES_END);
  return Sward(mix(below.tips, tip_color(cover, broad, tuft), weight), mix(below.roots, ROOT_COLOR, weight), mix(below.share, 1.0, share),
               mix(below.blades, blades, weight));
}

struct Turf {
  vec3 color;
  vec3 keyed; // What it makes of the key light.
  float share;
};

Turf turf_at(vec3 position, vec3 normal, vec3 to_light, vec2 broad, float tuft) {
  Sward sward = Sward(vec3(0), vec3(0), 0.0, 0.0);
#if COVERS > 2
  sward = add_cover(sward, u_cover_2, position, normal, broad, tuft);
#endif
#if COVERS > 1
  sward = add_cover(sward, u_cover_1, position, normal, broad, tuft);
#endif
#if COVERS > 0
  sward = add_cover(sward, u_cover_0, position, normal, broad, tuft);
#endif
  // Between blades there are only shaded roots, unless they lie flat; from afar there are only tips.
  float flatness = trampling_at(position.xz).x;
  float hidden = sward.blades * (1.0 - 0.7 * flatness);
  vec3 color = mix(sward.tips * 0.66, sward.roots * 0.4, hidden);
  float bowed = max(bowing(WIND_BEND * wind_press(gust_at(position.xz))) * (1.0 - smoothstep(50.0, 300.0, length(position))), flatness) * (1.0 - hidden);
  // A far slope dims as it turns from the light, well before its own shadow begins.
  float grazed = mix(smoothstep(-0.2, 0.9, dot(normal, to_light) / (to_light.y + 1e-3)), 1.0, sward.blades);
  return Turf(color, canopy_response(color, normal, -unit(position), to_light, bowed) * grazed, sward.share);
}
