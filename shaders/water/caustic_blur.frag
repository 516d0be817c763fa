// The sun is a disc, not a point, so each ray lands as a small ellipse.
#include "lib/math.glsl"
#include "lib/quality.glsl"

#ifndef TAPS
#define TAPS 12
#endif

uniform sampler2D u_rays;
uniform vec4 u_disc; // The ellipse's two half axes.

in vec2 v_place;
out vec4 o_color;

void main() {
  // Taps come in opposite pairs, so that the blur shifts nothing.
  vec4 sum = vec4(0);
  for (int i = 0; i < TAPS / 2; i++) {
    vec2 point = sqrt((float(i) + 0.5) / float(TAPS / 2)) * unit_circle(float(i) * 1.94161);
    vec2 offset = point.x * u_disc.xy + point.y * u_disc.zw;
    sum += textureLod(u_rays, v_place + offset, 0.0) + textureLod(u_rays, v_place - offset, 0.0);
  }
  o_color = sum / (float(TAPS) * CAUSTIC_RANGE);
}
