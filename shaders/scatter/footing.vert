// Where a rock stands, seen from above.
#include "rock.glsl"

out vec2 v_corner;
out float v_strength;

void main() {
  const float SPREAD = 0.72; // Of its size, to each side.
  v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  // A stone much smaller than a texel would flicker, and shades little anyway.
  v_strength = smoothstep(0.25, 0.9, length(a_x.xyz));
  vec2 place = a_center.xz + (a_x.xz * v_corner.x + a_z.xz * v_corner.y) * SPREAD;
  gl_Position = vec4((place * frame.glow_scale + frame.glow_offset) * 2.0 - 1.0, 0, 1);
}
