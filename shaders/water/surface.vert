// The projected grid of src/objects/water/projected_grid.h.
#include "lib/frame.glsl"
#include "waves.glsl"

uniform vec3 u_corner;
uniform vec3 u_across;
uniform vec3 u_along;
uniform vec3 u_grid; // The vertices in a row, the projector's height, and the water's level.

out vec2 v_rest;
out vec3 v_position;

vec2 cast_ray(vec3 ray) { return ray.xz * (u_grid.y / max(-ray.y, 1e-7)); }

void main() {
  int row = int(u_grid.x);
  vec3 ray = u_corner + u_across * float(gl_VertexID % row) + u_along * float(gl_VertexID / row);
  v_rest = cast_ray(ray);
  float cell = max(distance(v_rest, cast_ray(ray - u_along)), distance(v_rest, cast_ray(ray + u_across)));
  v_position = sea_at(v_rest, cell).at + UP * u_grid.z;
  gl_Position = project(v_position);
}
