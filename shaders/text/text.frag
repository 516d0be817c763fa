#include "lib/math.glsl"

uniform sampler2D u_letters;
uniform vec4 u_ink;    // Color and opacity.
uniform vec4 u_shadow; // Its radius in the texture, its darkness, and that of the box behind.

in vec2 v_place;
out vec4 o_color;

void main() {
  const int TAPS = 24;
  float ink = texture(u_letters, v_place).r;
  float shadow = 0.0;
  for (int i = 0; i < TAPS; i++) shadow += texture(u_letters, v_place + (disc_point(i, TAPS) - vec2(0, 0.4)) * u_shadow.xy).r;
  float dark = mix(saturate(1.6 * shadow / float(TAPS)) * u_shadow.z, 1.0, u_shadow.w);
  o_color = vec4(u_ink.rgb * ink, mix(dark, 1.0, ink)) * u_ink.a;
}
