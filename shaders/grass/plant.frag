// Plants are lit at their vertices. Only shadows and caustics change fast enough to need a pixel.
#include "lib/cover.glsl"

// With several samples to a pixel, a blade thinner than one would otherwise be shaded far off its edge.
centroid in vec3 v_steady;
#ifndef LEAN
centroid in vec3 v_keyed;
centroid in vec3 v_position;
#endif
out vec4 o_color;

void main() {
#ifdef LEAN
  o_color = finish(v_steady);
#else
  o_color = finish(v_steady + v_keyed * key_among_blades(v_position));
#endif
}
