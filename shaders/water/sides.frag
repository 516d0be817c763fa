// The side of a pool that stands above its ground, as if it were held by glass too thin to see.
#include "lib/lit.glsl"
#include "optics.glsl"

in vec3 v_position;

vec3 outward_normal(WaterBody water) {
  vec2 place = (v_position.xz - water.bounds.xy) / water.bounds.zw;
  vec2 room = (1.0 - abs(place)) * water.bounds.zw;
  vec2 outward = water.is_round > 0.0 ? place / water.bounds.zw : sign(place) * step(room, room.yx);
  return unit(vec3(outward.x, 0, outward.y));
}

// Refraction turns a ray toward the far wall, and one that meets a wall beside it is reflected on, so
// every ray crosses at least this much water. That is what gives a tank its firm outline.
float way_across(WaterBody water, vec3 normal, vec3 bent) {
  float cosine = max(-dot(bent, normal), 0.1);
  float width = 2.0 * length(normal.xz * water.bounds.zw);
  return water.is_round > 0.0 ? width * cosine / max(dot(bent.xz, bent.xz), 0.1) : width / cosine;
}

// From 1 on the top edge and at the corners, which catch the light, to 0 away from them.
float on_edge(WaterBody water, float depth, float path) {
  const float WIDTH = 0.006; // m
  vec2 room = water.bounds.zw - abs(v_position.xz - water.bounds.xy);
  float away = water.is_round > 0.0 ? depth : min(depth, max(room.x, room.y));
  return 1.0 - smoothstep(0.0, max(WIDTH, 1.5 * frame.pixel * path), away);
}

void main() {
  const float SHEEN_ROUGHNESS = 0.06, BRIGHTEST_SHEEN = 100.0;
  const float EDGE_LIGHT = 0.5, SPREAD = 0.5;
  const float BENDING = 0.35; // The share of the true shift; more would lose things at the outline.
  WaterBody water = this_water();
  float path = length(v_position);
  vec3 ray = v_position / path, normal = outward_normal(water);
  vec3 bent = refract(ray, normal, 1.0 / WATER_INDEX);
  float depth = depth_under(water, v_position);
  float across = way_across(water, normal, bent);

  // What stands in front of the water must not be dragged into it.
  vec2 place = gl_FragCoord.xy / frame.size;
  float behind = max(distance_behind(place, ray, path), 0.0);
  vec4 clip = frame.view_projection * vec4(v_position + mix(ray, bent, BENDING) * min(behind, across), 1);
  vec2 shifted = clip.xy / clip.w * 0.5 + 0.5;
  if (water.is_round > 0.0 && distance_behind(shifted, ray, path) > 0.0) place = shifted;

  Immersion outside = Immersion(0, FAR_FROM_WATER);
  Medium air = medium_to(v_position, outside);
  Light light = light_at(v_position, outside);
  float reflected = fresnel(max(-dot(ray, normal), 0.02));
  vec3 sheen = surroundings(light, reflect(ray, normal), 0.0) +
               light.key * shadow_hard(v_position) * min(highlight(normal, -ray, light.toward, SHEEN_ROUGHNESS), BRIGHTEST_SHEEN);
  vec3 through = light_from_behind(place, air, through_water(water, bent, across), SPREAD) * (1.0 - reflected);
  write_pixel(through + seen_through(air, sheen * reflected + light.above * (EDGE_LIGHT * on_edge(water, depth, path))), false, normal, 0.0);
  write_far_depth();
  if (depth < 0.0) discard;
}
