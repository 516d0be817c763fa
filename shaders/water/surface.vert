// The projected grid of src/objects/water/projected_grid.h.
#include "lib/ground.glsl"
#include "lib/light.glsl"
#include "waves.glsl"

uniform vec3 u_corner;
uniform vec3 u_across;
uniform vec3 u_along;
uniform vec3 u_grid; // The vertices in a row, the projector's height, and the water's level.

out vec2 v_rest;
out vec3 v_position;
#ifdef LEAN
out vec4 v_sea;    // The waves' slope in x and z, the variance of what is too fine for the grid, and the squeeze.
out vec3 v_sky;    // As it is reflected from above, or refracted from below.
out vec4 v_air;    // The fog's glow, and what it leaves clear.
out vec3 v_sunlit; // The share of the key light that arrives, the height of the shore's ground, and a broad pattern.

void emit_lean(Patch waves) {
  vec3 area = cross(waves.dv, waves.du);
  vec3 ray = unit(v_position), normal = unit(area);
  v_sea = vec4(-area.xz / max(area.y, 0.05), waves.lost, area.y);
#ifdef FROM_BELOW
  vec2 across = (ray - normal * dot(ray, normal)).xz * WATER_INDEX;
  v_sky = sky_light(unit(vec3(across.x, sqrt(max(1.0 - dot(across, across), 0.01)), across.y)));
#else
  vec3 mirrored = reflect(ray, normal);
  v_sky = sky_light(unit(vec3(mirrored.x, abs(mirrored.y) + 0.7 * sqrt(waves.lost) + 0.02, mirrored.z)));
#endif
  Medium air = through_air(ray, length(v_position));
  v_air = vec4(air.glow, air.clear.x);
  v_sunlit = vec3(cloud_shade(v_position), 0, 0);
#ifdef SURF
  v_sunlit.yz = vec2(ground_under(v_position.xz).x, pattern_sharp(on_map(v_position) + vec2(0, 64) * cycle(0.002), 8.0).x);
#endif
}
#endif

vec2 cast_ray(vec3 ray) { return ray.xz * (u_grid.y / max(-ray.y, 1e-7)); }

void main() {
  int row = int(u_grid.x);
  vec3 ray = u_corner + u_across * float(gl_VertexID % row) + u_along * float(gl_VertexID / row);
  v_rest = cast_ray(ray);
  float cell = max(distance(v_rest, cast_ray(ray - u_along)), distance(v_rest, cast_ray(ray + u_across)));
  v_position = sea_at(v_rest, cell).at + UP * u_grid.z;
#ifdef LEAN
  emit_lean(waves_at(v_rest, 0.6 * cell));
#endif
  gl_Position = project(v_position);
}
