// The mean of 4 × 4 texels, leaving out those that are at another depth.
#include "lib/math.glsl"

uniform sampler2D u_occlusion;

out vec4 o_color;

void main() {
  const float SAME_DEPTH = 0.08; // Of the distance.
  ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(u_occlusion, 0) - 1;
  float ahead = texelFetch(u_occlusion, pixel, 0).y;
  vec2 sum = vec2(0);
  for (int i = 0; i < 16; i++) {
    vec2 texel = texelFetch(u_occlusion, clamp(pixel + ivec2(i & 3, i >> 2) - 1, ivec2(0), last), 0).xy;
    sum += vec2(texel.x, 1) * saturate(1.0 - abs(texel.y / ahead - 1.0) / SAME_DEPTH);
  }
  o_color = vec4(sum.x / sum.y, ahead, 0, 1);
}
