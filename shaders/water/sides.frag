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

void main() {
  const float SHEEN_ROUGHNESS = 0.06;
  const float MENISCUS = 0.006; // m
  WaterBody water = this_water();
  float path = length(v_position);
  vec3 ray = v_position / path, normal = outward_normal(water);
  float depth = depth_under(water, v_position);
  vec2 place = gl_FragCoord.xy / frame.size;
  float to_top = ray.y > 0.0 ? depth / ray.y : 1e15;
  float crossed = max(min(min(distance_behind(place, ray, path), to_top), span_in_bounds(water, ray).y - path), 0.0);

  Immersion outside = Immersion(0, FAR_FROM_WATER);
  Medium air = medium_to(v_position, outside);
  Light light = light_at(v_position, outside);
  float reflected = fresnel(max(-dot(ray, normal), 0.02));
  vec3 sheen = surroundings(light, reflect(ray, normal), 0.0) + light.key * shadow_hard(v_position) * min(highlight(normal, -ray, light.toward, SHEEN_ROUGHNESS), 100.0);
  // Water climbs the glass a little, which draws a bright line along the top.
  float edge = 1.0 - smoothstep(0.0, max(MENISCUS, 1.5 * frame.pixel * path), depth);
  vec3 behind = light_from_behind(place, air, through_water(water, ray, crossed), 0.5) * (1.0 - reflected);
  write_pixel(behind + seen_through(air, sheen * reflected + light.above * (0.5 * edge)), false, normal, 0.0);
  write_far_depth();
  if (depth < 0.0) discard;
}
