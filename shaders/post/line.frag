#include "lib/frame.glsl"

uniform sampler2D u_depth;

in vec3 v_color;
in vec2 v_across;
out vec4 o_color;

void main() {
  float scene = distance_ahead(texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r);
  float seen = distance_ahead(gl_FragCoord.z) < scene * 1.03 ? 1.0 : 0.45;
  float across = v_across.x / v_across.y;
  o_color = vec4(v_color, 1) * (seen * (1.0 - across * across));
}
