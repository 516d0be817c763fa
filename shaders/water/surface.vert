#include "grid.glsl"
#include "lib/ground.glsl"
#include "lib/light.glsl"

out vec2 v_rest;
out vec3 v_position;
out vec4 v_sea;    // The waves' slope in x and z, the variance of what is too fine for the grid, and the squeeze.
out vec3 v_sky;    // As it is reflected from above, or refracted from below.
out vec4 v_air;    // The fog's glow, and what it leaves clear.
out vec3 v_sunlit; // The share of the key light that arrives, the height of the shore's ground, and a broad pattern.

void emit_slow_parts(Patch sea) {
  vec3 area = cross(sea.dv, sea.du);
  vec3 ray = unit(v_position), normal = unit(area);
  v_sea = vec4(-area.xz / max(area.y, 0.05), sea.lost, area.y);
#ifdef FROM_BELOW
  vec2 across = (ray - normal * dot(ray, normal)).xz * WATER_INDEX;
  v_sky = sky_light(unit(vec3(across.x, sqrt(max(1.0 - dot(across, across), 0.01)), across.y)));
#else
  vec3 mirrored = reflect(ray, normal);
  v_sky = sky_light(unit(vec3(mirrored.x, abs(mirrored.y) + 0.7 * sqrt(sea.lost) + 0.02, mirrored.z)));
#endif
  Medium air = through_air(ray, length(v_position));
  v_air = vec4(air.glow, air.clear.x);
  v_sunlit = vec3(cloud_shade(v_position), 0, 0);
#ifdef SURF
  v_sunlit.yz = vec2(ground_under(v_position.xz).x, pattern_sharp(on_map(v_position) + vec2(0, 64) * cycle(0.002), 8.0).x);
#endif
}

void main() {
  vec3 point = grid_point();
  v_rest = point.xy;
  v_position = sea_at(v_rest, point.z).at + UP * this_water().level;
  emit_slow_parts(waves_at(v_rest, 0.6 * point.z));
  gl_Position = project(v_position);
}
