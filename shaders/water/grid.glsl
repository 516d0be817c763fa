// The projected grid of src/objects/water/projected_grid.h.
#include "this_water.glsl"
#include "waves.glsl"

uniform vec3 u_corner;
uniform vec3 u_across;
uniform vec3 u_along;
uniform vec2 u_grid; // The vertices in a row, and the projector's height.

vec2 cast_ray(vec3 ray) { return ray.xz * (u_grid.y / max(-ray.y, 1e-7)); }

// This vertex's place at rest, and in z its distance from the next.
vec3 grid_point() {
  int row = int(u_grid.x);
  vec3 ray = u_corner + u_across * float(gl_VertexID % row) + u_along * float(gl_VertexID / row);
  vec2 rest = cast_ray(ray);
  return vec3(rest, max(distance(rest, cast_ray(ray - u_along)), distance(rest, cast_ray(ray + u_across))));
}
