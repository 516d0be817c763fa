// The surface's mesh, drawn where depth_under in lib/water.glsl will look for it.
#define MANY_WATERS
#include "grid.glsl"

out float v_height;

void main() {
  GridPoint point = grid_point();
  vec3 at = point.at;
  vec3 place = place_in_heights(this_water(), at.xz);
  v_height = at.y;
#if defined(OCEAN) && defined(SURF)
  // The map is too coarse to say where a sheet of swash ends, so the sand under one is lit as if it were bare.
  v_height -= 0.06 * min(the_surf.incoming, 1.0) * (1.0 - smoothstep(0.1, 0.5, point.shallows.depth));
#endif
  gl_Position = vec4(2.0 * place.xy - place.z, 0.5 * place.z, place.z);
}
