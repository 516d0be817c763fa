// Sand and rock, under whatever grows on them.
#include "lib/ground.glsl"
#include "lib/ambience_here.glsl"
#include "puddles.glsl"
#include "strata.glsl"
#include "turf.glsl"
#include "wash.glsl"

uniform vec3 u_color;
uniform vec3 u_rock_color;
uniform float u_ripples;

in vec3 v_position;
in vec2 v_slope;
in vec4 v_broad;
in vec4 v_turf;
in vec3 v_turf_keyed;
in vec4 v_wash;

struct Soil {
  vec3 color;
  vec3 normal;
};

// How damp the ground is, and how much of a film it has. Under water the water's own light takes over.
vec2 wetness_here(vec4 wander, float under_water) {
  float shallow = 1.0 - smoothstep(0.0, 0.6, under_water + 0.07 * wander.x);
#ifdef WASHED
  float height = v_position.y - the_surf.level;
  vec2 wet = wetness_of(v_wash, height + 0.08 * v_wash.w * wander.x);
  return vec2(max(wet.x, 1.0 - smoothstep(0.05, 0.2, height - 0.07 * wander.x)) * shallow, wet.y * float(under_water <= 0.0));
#else
  return vec2(smoothstep(-0.3, -0.14, under_water + 0.07 * wander.x) * shallow, 0);
#endif
}

Soil sand_at(vec2 place, vec4 broad, vec4 wander, float wet) {
  // A whole number of ripples fits the map's period each way.
  const vec2 RIPPLE = vec2(15360.0, 9216.0) / 4096.0 * TAU;
  vec4 grain = DETAIL_OR(0.4 * wander.zwwz, pattern(place, 0.0625));
  float phase = dot(place, RIPPLE) + 7.0 * wander.x + 16.0 * broad.x;
  // The wash of the waves smooths a beach, and leaves it darker.
  float depth = u_ripples * smoothstep(-0.8, 0.1, wander.y + broad.y * 0.5) * (1.0 - smoothstep(0.8, 2.5, fwidth(phase))) * (1.0 - 0.85 * wet);
  // Crests are sharp and troughs round, and darker grains settle in the troughs.
  vec2 wave = unit_circle(phase);
  float crest = wave.y - 0.3 * (1.0 - 2.0 * wave.y * wave.y);
  vec2 slope = v_slope + normalize(RIPPLE) * (0.42 * depth * wave.x * (1.0 + 1.2 * wave.y)) + (0.22 * grain.zw + 0.2 * wander.zw) * (1.0 - 0.8 * wet);
  vec3 color = u_color * (1.0 + 0.2 * depth * crest + 0.2 * grain.y + 0.14 * broad.y + 0.08 * wander.x);
  return Soil(color * mix(vec3(1), vec3(0.56, 0.53, 0.48), wet), slope_normal(slope));
}

// Rain streaks a cliff from above, and dust settles on its ledges.
Soil rock_at(Strata strata, vec4 broad, vec4 wander, vec3 normal) {
  const vec3 WARMER = vec3(0.13, 0.02, -0.14);
  float streaks = smoothstep(0.1, 0.6, wander.x + 0.5 * broad.y) * (1.0 - normal.y);
  vec3 color = u_rock_color * (1.0 + WARMER * strata.warmth) * max(1.08 + strata.tone + 0.2 * broad.y - 0.3 * streaks, 0.2);
  return Soil(mix(color, u_color, 0.2 * strata.ledge) * strata.open, unit(normal + strata.tilt));
}

// Far hills take their color from a larger pattern, since the near one would only mottle them. They
// also get the hummocks that their mesh is too coarse to hold.
Turf turf_here(vec2 place, vec4 broad, vec2 tuft, vec3 to_light) {
  vec4 vast = pattern(place, 128.0);
  float far = smoothstep(50.0, 300.0, length(v_position));
  vec3 hummocky = slope_normal(v_slope + (0.3 * vast.zw + 0.12 * broad.zw) * far * (0.3 + 2.0 * length(v_slope)));
  return turf_at(v_position, hummocky, to_light, mix(broad.xy, vast.xy, 0.85 * far), 0.6 * tuft.x);
}

void main() {
  vec2 place = on_map(v_position);
  vec3 normal = slope_normal(v_slope);
  Light in_the_open = light_here(v_position), light = under_canopy(in_the_open, v_position, 1.0);
  vec3 key = light.key * key_share(v_position, light.point, normal);
  vec4 wander = pattern(place, 2.0);
  vec4 broad = VERTEX_OR(v_broad, pattern(place, 16.0));
  // Tufts at two sizes, so that some are a few pixels wide at every distance.
  vec2 tuft = DETAIL_OR(wander.zw * 1.5, pattern(place, 1.0).xy + 0.3 * wander.yx);
  Turf turf = VERTEX_OR(Turf(v_turf.rgb, v_turf_keyed, v_turf.a), turf_here(place, broad, tuft, light.toward));

  Strata strata = strata_at(v_position, normal, broad, wander);
  vec2 wet = wetness_here(wander, light.point.depth);
  Soil sand = sand_at(place, broad, wander, wet.x), rock = rock_at(strata, broad, wander, normal);
  float rocky = smoothstep(0.61, 0.7, length(v_slope) + min(0.3 * wander.y + 0.25 * strata.tone, 0.3));
  Soil soil = Soil(mix(sand.color, rock.color, rocky), mix(sand.normal, rock.normal, rocky));
  vec3 glow = glow_at(v_position);
  Lamplight lamps = lamplight_at(v_position, light.point, soil.normal, 1.0);
  vec3 own = soil.color * (key * saturate(dot(soil.normal, light.toward)) + ambient_on(light, soil.normal) + glow + lamps.matte);
  float occludable = occludable_share(light, key, normal);
#ifdef WASHED
  own = under_film(own * (1.0 - 0.4 * wet.x * rocky), wet.y * (1.0 - 0.7 * rocky), v_position, unit(mix(normal, soil.normal, 0.12)), key);
#endif
#ifdef RAIN
  own = rained_on(own, v_position, normal, soil.normal, light, key);
#endif
#if COVERS > 0
  vec3 grass = key * turf.keyed + turf.color * (ambient_on(light, normal) * 0.85 + glow + lamps.thin);
  own = mix(own, grass * (1.0 + 0.55 * tuft.y), turf.share);
  occludable *= mix(1.0, AMONG_BLADES, turf.share);
#endif
  own *= 1.0 - 0.7 * footing_at(v_position);
  own = as_far_wood(own, in_the_open, v_position, normal);

  // The ground ends in the haze, or in the color of deep water.
  Medium medium = medium_here(v_position, light);
  float rim = ground_rim(v_position.xz);
  vec3 ray = unit(v_position);
  vec3 beyond = light.point.depth > 0.0 ? seen_through(through_air(ray, length(v_position)), water_glow(water_body(light.point.water), bent_into_water(ray))) : lost_in_air(ray, length(v_position));
  write_seen(own, Medium(medium.clear * (1.0 - rim), mix(medium.glow, beyond, rim)), light.point, normal, occludable);
  write_far_depth();
}
