// The surface's mesh, drawn where depth_under in lib/water.glsl will look for it.
#define MANY_WATERS
#include "grid.glsl"

out float v_height;

void main() {
  vec3 at = grid_point().at;
  vec3 place = place_in_heights(this_water(), at.xz);
  v_height = at.y;
  gl_Position = vec4(2.0 * place.xy - place.z, 0.5 * place.z, place.z);
}
