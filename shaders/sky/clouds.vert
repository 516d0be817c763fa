// One triangle over the map, with ALL_ROUND or WHOLE_SKY, or else over the part of the picture that is above the horizon.
#include "lib/frame.glsl"

out vec2 v_place; // From 0 to 1.

void main() {
  v_place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  vec2 point = v_place * 2.0 - 1.0;
#if defined(ALL_ROUND) || defined(WHOLE_SKY)
  gl_Position = vec4(point, 0, 1);
#else
  // The far plane clips away rays that point down.
  gl_Position = to_device(vec4(point, 1e-3 * screen_ray(point).y, 1));
#endif
}
