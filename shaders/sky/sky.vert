// One triangle behind everything.
#include "lib/frame.glsl"

out vec3 v_ray;

void main() {
  vec2 point = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  v_ray = screen_ray(point);
  gl_Position = to_device(vec4(point, 0, 1));
}
