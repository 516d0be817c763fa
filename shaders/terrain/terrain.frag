// Sand and rock, and up to three covers of grass, which stand in for their blades at a distance.
#include "lib/cover.glsl"
#include "lib/ground.glsl"
#include "lib/lit.glsl"

#ifndef COVERS
#define COVERS 0
#endif

uniform vec3 u_color;
uniform vec3 u_rock_color;
uniform float u_ripples;
uniform vec4 u_cover_1[COVER_VECTORS];
uniform vec4 u_cover_2[COVER_VECTORS];

in vec3 v_position;
in vec2 v_slope;
out vec4 o_color;

struct Soil {
  vec3 color;
  vec3 normal;
};

Soil bare_ground(vec2 place, vec4 broad) {
  // A whole number of ripples fits the map's period each way.
  const vec2 RIPPLE = vec2(15360.0, 9216.0) / 4096.0 * TAU;
  vec4 wander = pattern(place, 2.0);
  vec4 grain = pattern(place, 0.0625);
  float phase = dot(place, RIPPLE) + 7.0 * wander.x + 16.0 * broad.x;
  float rock = smoothstep(0.55, 0.9, length(v_slope) + 0.25 * wander.y);
  float depth = u_ripples * smoothstep(-0.8, 0.1, wander.y + broad.y * 0.5) * (1.0 - smoothstep(0.8, 2.5, fwidth(phase))) * (1.0 - rock);
  // Crests are sharp and troughs round, and darker grains settle in the troughs.
  float crest = sin(phase) - 0.3 * cos(2.0 * phase);
  vec2 slope = v_slope + normalize(RIPPLE) * (0.42 * depth * (cos(phase) + 0.6 * sin(2.0 * phase))) + 0.22 * grain.zw + wander.zw * (0.2 + 1.2 * rock);
  vec3 color = mix(u_color, u_rock_color, rock) * (1.0 + 0.2 * depth * crest + 0.2 * grain.y + 0.14 * broad.y + 0.08 * wander.x);
  // Ground is darker where the water has wet it. Deeper down the water's own light takes over.
  float depth_of_water = depth_at(v_position);
  float wet = smoothstep(-0.2, -0.07, depth_of_water + 0.05 * wander.x) * (1.0 - smoothstep(0.1, 1.2, depth_of_water));
  return Soil(color * mix(vec3(1), vec3(0.56, 0.53, 0.48), wet), slope_normal(slope));
}

struct Sward {
  vec3 tips;
  vec3 roots;
  float share;  // Of the ground that it hides.
  float blades; // 1 where blades are drawn, and the ground shows only between them.
};

Sward add_cover(Sward below, COVER, vec3 normal, vec2 broad, float tuft) {
  float share = growth_at(cover, v_position, normal) * OPACITY;
  float weight = share / (share + below.share * (1.0 - share) + 1e-6);
  float blades = 1.0 - smoothstep(0.1, 0.75, length(v_position) / BLADES_END);
  return Sward(mix(below.tips, tip_color(cover, broad, tuft), weight), mix(below.roots, ROOT_COLOR, weight), mix(below.share, 1.0, share),
               mix(below.blades, blades, weight));
}

void main() {
  vec2 place = on_map(v_position);
  vec3 normal = slope_normal(v_slope);
  vec4 broad = pattern(place, 16.0);
  Light light = light_at(v_position);
  vec3 key = light.key * key_share(v_position, normal);

  Soil soil = bare_ground(place, broad);
  vec3 seen = soil.color * (key * saturate(dot(soil.normal, light.toward)) + ambient_on(light, soil.normal) + glow_at(v_position) + lamps_on(v_position, soil.normal));
#if COVERS > 0
  // Tufts at two sizes, so that some are a few pixels wide at every distance.
  vec2 tuft = pattern(place, 1.0).xy + 0.35 * pattern(place, 4.0).yx;
  // Far hills take their color from a larger pattern, since the near one would only mottle them.
  broad.xy = mix(broad.xy, pattern(place, 128.0).xy, 0.8 * smoothstep(120.0, 450.0, length(v_position)));
  Sward sward = Sward(vec3(0), vec3(0), 0.0, 0.0);
#if COVERS > 2
  sward = add_cover(sward, u_cover_2, normal, broad.xy, tuft.x);
#endif
#if COVERS > 1
  sward = add_cover(sward, u_cover_1, normal, broad.xy, tuft.x);
#endif
  sward = add_cover(sward, u_cover_0, normal, broad.xy, tuft.x);

  // Between blades there are only shaded roots, unless they lie flat; from afar there are only tips.
  float flatness = trampling_at(v_position.xz).x;
  float hidden = sward.blades * (1.0 - 0.7 * flatness);
  vec3 color = mix(sward.tips * (0.66 + 0.4 * tuft.y), sward.roots * 0.4, hidden);
  float bowed = max(bowing(WIND_BEND * wind_press(gust_at(v_position.xz))) * (1.0 - smoothstep(100.0, 600.0, length(v_position))), flatness) * (1.0 - hidden);
  vec3 grass = key * canopy_response(color, normal, -unit(v_position), light.toward, bowed) + color * (ambient_on(light, normal) * 0.85 + glow_at(v_position) + lamps_on(v_position, vec3(0)));
  seen = mix(seen, grass, sward.share);
#endif

  seen *= 1.0 - 0.7 * footing_at(v_position);

  // The last level of the ground ends in the haze.
  Medium medium = medium_to(v_position);
  float rim = smoothstep(0.7, 1.0, length(v_position.xz) / (u_ground_layout.x * u_ground_layout.z * exp2(float(GROUND_LEVELS - 1))));
  if (depth_at(v_position) > 0.0) rim = 0.0;
  o_color = finish(mix(seen_through(medium, seen), medium.glow / max(1.0 - medium.clear, 1e-4), rim));
}
