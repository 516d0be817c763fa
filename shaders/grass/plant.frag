// Plants are lit at their vertices. Only shadows and caustics change fast enough to need a pixel.
#include "lib/lit.glsl"

// With several samples to a pixel, a blade thinner than one would otherwise be shaded far off its edge.
centroid in vec3 v_position;
centroid in vec3 v_steady;
centroid in vec3 v_keyed;
out vec4 o_color;

void main() {
  // Light finds its way through and between blades, so their shadows start a little way off.
  float lit = shadow_hard(v_position + frame.key * 0.12);
  o_color = finish(v_steady + v_keyed * caustics_at(v_position) * mix(0.07, 1.0, lit));
}
