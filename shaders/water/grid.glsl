// The projected grid of src/objects/water/projected_grid.h, and the surface at its points.
#include "this_water.glsl"
#include "waves.glsl"
#include "ocean.glsl"

uniform vec3 u_corner;
uniform vec3 u_across;
uniform vec3 u_along;
uniform vec3 u_grid; // The vertices in a row, the projector's height, and the crowding from one row to the next.

vec2 cast_ray(vec3 ray) { return ray.xz * (u_grid.y / max(-ray.y, 1e-7)); }

struct GridPoint {
  vec2 rest;
  float cell; // Its distance from the next.
  vec3 at;    // With its height from the water's level.
#ifdef OCEAN
  Shallows shallows;
  Heave heave;
#endif
};

GridPoint grid_point() {
  int row = int(u_grid.x);
  float left = exp(-u_grid.z * float(gl_VertexID / row));
  vec3 ray = u_corner + u_across * float(gl_VertexID % row) + u_along * (1.0 - left);
  GridPoint point;
  point.rest = cast_ray(ray);
  vec2 cells = vec2(distance(point.rest, cast_ray(ray - u_along * (left * u_grid.z))), distance(point.rest, cast_ray(ray + u_across)));
  point.cell = max(cells.x, cells.y);
  Patch sea = waves_at(point.rest, point.cell);
#ifdef OCEAN
  // Rows are far apart toward the horizon. Waves that they could barely hold still give it its outline.
  float size = 0.8 * mix(point.cell, sqrt(cells.x * cells.y), 0.7);
  point.shallows = shallows_at(sea.at.xz, point.cell);
  point.heave = heave_at(sea.at.xz, point.shallows, size);
  sea.at.y = sea.at.y * point.shallows.kept.x + point.heave.height;
#endif
  point.at = with_ripples(sea, point.cell).at;
  return point;
}
