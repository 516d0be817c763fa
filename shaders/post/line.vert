// A line in the world, as a quad of even width on the screen.
#include "lib/frame.glsl"

layout(location = 0) in vec4 a_from;
layout(location = 1) in vec4 a_to;
layout(location = 2) in vec4 a_color;

out vec3 v_color;
out vec2 v_across; // x / y runs evenly across the line on the screen, from -1 to 1.

void main() {
  vec4 from = project(a_from.xyz);
  vec4 to = project(a_to.xyz);
  // An end that is behind the eye has no place on the screen, so it is brought up to the near plane.
  float cut = (frame.near_plane * 1.01 - from.w) / (to.w - from.w + 1e-12);
  vec4 start = from.w < frame.near_plane ? mix(from, to, clamp(cut, 0.0, 1.0)) : from;
  vec4 end = to.w < frame.near_plane ? mix(from, to, clamp(cut, 0.0, 1.0)) : to;
  vec2 along = normalize((end.xy / end.w - start.xy / start.w) * frame.size + 1e-6);
  float half_width = 0.6 + frame.size.y / 900.0;
  float across = float(gl_VertexID >> 1) * 2.0 - 1.0;
  v_color = a_color.rgb;
  gl_Position = (gl_VertexID & 1) == 0 ? start : end;
  gl_Position.xy += vec2(-along.y, along.x) * (across * half_width * 2.0 * gl_Position.w) / frame.size;
  v_across = vec2(across, 1) * gl_Position.w;
}
