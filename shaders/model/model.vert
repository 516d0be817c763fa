#include "lib/frame.glsl"

layout(location = 0) in vec4 a_position; // w is the texture's u.
layout(location = 1) in vec4 a_normal;   // w is its v.

uniform mat3 u_axes;
uniform vec3 u_position;
uniform float u_texture_scale;

out vec3 v_position;
out vec3 v_local;
out vec3 v_normal;
out vec2 v_uv;

void main() {
  // The cofactor matrix turns normals rightly under any scale, even 0 along one axis.
  mat3 cofactors = mat3(cross(u_axes[1], u_axes[2]), cross(u_axes[2], u_axes[0]), cross(u_axes[0], u_axes[1]));
  v_normal = cofactors * a_normal.xyz;
  v_normal /= max(length(v_normal), 1e-18);
  v_local = a_position.xyz;
  v_uv = vec2(a_position.w, a_normal.w) * u_texture_scale;
  v_position = u_position + u_axes * a_position.xyz;
  gl_Position = project(v_position);
}
