#include "grid.glsl"
#include "lib/ground.glsl"
#include "lib/light.glsl"
#include "skin.glsl"

out vec2 v_rest;
out vec3 v_position;
out vec4 v_sea;    // The first eight numbers of a Skin, at the size of the grid.
out vec4 v_foam;
out vec2 v_widest; // The shifts of a Heave.
out vec4 v_shifts;
out vec3 v_sky;    // As it is reflected from above, or refracted from below.
out vec4 v_air;    // The fog's glow, and what it leaves clear.
out vec3 v_sunlit; // The share of the key light that arrives, the height of the shore's ground, and a broad pattern.

void emit_slow_parts(Skin sea) {
  vec3 ray = unit(v_position), normal = slope_normal(sea.slope);
  v_sea = vec4(sea.slope, sea.lost, sea.thin);
  v_foam = vec4(sea.churned, sea.lingering, sea.carried);
#ifdef FROM_BELOW
  vec2 across = (ray - normal * dot(ray, normal)).xz * WATER_INDEX;
  v_sky = sky_light(unit(vec3(across.x, sqrt(max(1.0 - dot(across, across), 0.01)), across.y)));
#else
  vec3 mirrored = reflect(ray, normal);
  v_sky = sky_light(unit(vec3(mirrored.x, abs(mirrored.y) + 0.7 * sqrt(sea.lost) + 0.02, mirrored.z)), smoothstep(0.04, 0.2, sqrt(sea.lost)));
#endif
  Medium air = through_air(ray, length(v_position));
  v_air = vec4(air.glow, air.clear.x);
  v_sunlit = vec3(cloud_shade(v_position), 0, 0);
#ifdef SURF
  v_sunlit.yz = vec2(ground_under(v_position.xz).x, pattern_sharp(on_map(v_position) + vec2(0, 64) * cycle(0.002), 8.0).x);
#endif
}

void main() {
  GridPoint point = grid_point();
  v_rest = point.rest;
  v_position = point.at + UP * this_water().level;
#ifdef OCEAN
  v_widest = point.heave.widest;
  v_shifts = point.heave.shifts;
  emit_slow_parts(skin_at(v_rest, v_position, point.heave, point.shallows, 0.6 * point.cell));
#else
  emit_slow_parts(skin_at(v_rest, 0.6 * point.cell));
#endif
  gl_Position = project(v_position);
}
