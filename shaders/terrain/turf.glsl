// The covers of grass, which stand in for their blades at a distance.
#include "lib/cover.glsl"

#ifndef COVERS
#define COVERS 0
#endif

#if COVERS > 0
layout(std140) uniform CoversBlock { Cover the_covers[COVERS]; };
#endif

struct Sward {
  vec3 tips;
  vec3 roots;
  float share;  // Of the ground that it hides.
  float blades; // 1 where blades are drawn, and the ground shows only between them.
  float flatness;
  float bowed;  // By the wind.
};

Sward add_cover(Sward below, Cover cover, vec3 position, vec3 normal, vec2 broad, float tuft) {
  float share = growth_at(cover, position, normal) * cover.opacity;
  float weight = share / (share + below.share * (1.0 - share) + 1e-6);
  float blades = 1.0 - smoothstep(0.1, 0.75, length(position) / cover.blades_end);
  float gust = gust_at(cover.gust_place + position.xz * cover.gust_scale, cover.gust_echo, cover.wind_speed, cover.gustiness);
  return Sward(mix(below.tips, tip_color(cover, broad, tuft), weight), mix(below.roots, cover.root_color, weight), mix(below.share, 1.0, share),
               mix(below.blades, blades, weight), mix(below.flatness, trampling_at(cover, position.xz).x, weight),
               mix(below.bowed, bowing(WIND_BEND * wind_press(gust)), weight));
}

struct Turf {
  vec3 color;
  vec3 keyed; // What it makes of the key light.
  float share;
};

Turf turf_at(vec3 position, vec3 normal, vec3 to_light, vec2 broad, float tuft) {
  Sward sward = Sward(vec3(0), vec3(0), 0.0, 0.0, 0.0, 0.0);
#if COVERS > 0
  for (int i = COVERS - 1; i >= 0; i--) sward = add_cover(sward, the_covers[i], position, normal, broad, tuft);
#endif
  // Between blades there are only shaded roots, unless they lie flat; from afar there are only tips.
  float hidden = sward.blades * (1.0 - 0.7 * sward.flatness);
  vec3 color = mix(sward.tips * 0.66, sward.roots * 0.4, hidden);
  float bowed = max(sward.bowed * (1.0 - smoothstep(50.0, 300.0, length(position))), sward.flatness) * (1.0 - hidden);
  // A far slope dims as it turns from the light, well before its own shadow begins.
  float grazed = mix(smoothstep(-0.2, 0.9, dot(normal, to_light) / (to_light.y + 1e-3)), 1.0, sward.blades);
  return Turf(color, canopy_response(color, normal, -unit(position), to_light, bowed) * grazed, sward.share);
}
