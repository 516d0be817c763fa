// A wall round a water's bounds, from over its highest wave to far below.
#include "this_water.glsl"

const int SIDES = 128;
const float DEEPEST = 2000.0; // m
const float INSET = 0.002;    // m, so that it lies inside an author's own walls.

out vec3 v_position;

void main() {
  WaterBody water = this_water();
  float angle = TAU * float(gl_VertexID % (SIDES + 1) % SIDES) / float(SIDES);
  vec2 outward = vec2(cos(angle), sin(angle));
  if (water.is_round == 0.0) outward /= max(abs(outward.x), abs(outward.y));
  vec2 place = water.bounds.xy + outward * max(water.bounds.zw - INSET, 0.0);
  v_position = vec3(place.x, water.level + (gl_VertexID > SIDES ? water.reach + INSET : -DEEPEST), place.y);
  gl_Position = project(v_position);
}
