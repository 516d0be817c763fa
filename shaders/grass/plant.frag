// Plants are lit at their vertices. Only shadows and caustics change fast enough to need a pixel.
#include "lib/cover.glsl"
#include "lib/output.glsl"

// With several samples to a pixel, a blade thinner than one would otherwise be shaded far off its edge.
centroid in vec3 v_steady;
centroid in vec3 v_keyed;
centroid in vec3 v_position;
centroid in vec3 v_medium;

void main() {
  Immersion point = Immersion(int(v_medium.x + 0.5), v_medium.y);
  vec3 keyed = VERTEX_OR(vec3(0), v_keyed * key_among_blades(v_position, point));
  write_pixel(v_steady + keyed, point.depth > 0.0, UP, AMONG_BLADES * square(v_medium.z));
}
