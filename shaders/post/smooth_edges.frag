// Anti-aliasing after the fact: finds the way that an edge runs, and blurs along it (Lottes 2009).
#include "lib/math.glsl"

uniform sampler2D u_source; // Its alpha is its luminance, or with NO_SKY the share that is covered.
uniform sampler2D u_texels; // The same unfiltered, which is three times as quick to read in software.
uniform vec2 u_texel;

in vec2 v_place;
out vec4 o_color;

vec4 texel(vec2 pixels) { return textureLod(u_texels, v_place + pixels * u_texel, 0.0); }
vec4 tap(vec2 pixels) { return textureLod(u_source, v_place + pixels * u_texel, 0.0); }

float level(float x, float y) {
  vec4 color = texel(vec2(x, y));
#ifdef NO_SKY
  return luminance(color.rgb) + color.a;
#else
  return color.a;
#endif
}

void main() {
  const float LEAST_CONTRAST = 0.03;
  vec4 center = texel(vec2(0));
  vec4 corners = vec4(level(-1.0, -1.0), level(1.0, -1.0), level(-1.0, 1.0), level(1.0, 1.0));
  vec2 gradient = 0.5 * vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1)));
  // An edge that is nearly level or upright has long steps, and needs a longer reach.
  vec2 along = clamp(vec2(-gradient.y, gradient.x) / (min(abs(gradient.x), abs(gradient.y)) * 2.0 + 0.06), -1.3, 1.3);
  vec4 smoothed = (tap(along) + tap(-along) + center) / 3.0;
  o_color = mix(center, smoothed, smoothstep(LEAST_CONTRAST, 3.0 * LEAST_CONTRAST, length(gradient)));
#ifndef NO_SKY
  o_color.a = 1.0;
#endif
}
