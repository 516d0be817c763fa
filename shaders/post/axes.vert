// Two sets of axes, as lines: one at the world's origin, and a small one in the picture's corner.
#include "lib/frame.glsl"

uniform vec3 u_origin;

out vec3 v_color;

void main() {
  v_color = vec3(equal(ivec3(gl_VertexID / 2 % 3), ivec3(0, 1, 2)));
  vec3 reach = v_color * float(gl_VertexID & 1);
  if (gl_VertexID < 6) {
    gl_Position = project(u_origin + reach * max(1.0, 0.15 * length(u_origin)));
  } else {
    vec2 seen = vec2(dot(reach, normalize(frame.right)), dot(reach, normalize(frame.up)));
    gl_Position = vec4(vec2(1, -1) + (vec2(-0.2, 0.2) + 0.15 * seen) * vec2(frame.size.y / frame.size.x, 1), 0, 1);
  }
}
