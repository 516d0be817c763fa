// Depth of field, in two layers. A pixel's own is the mean over its circle of confusion of whatever
// is no nearer. What is nearer lies over that, as thickly as its own circles cover the pixel.
#include "lib/frame.glsl"
#include "lib/math.glsl"

uniform sampler2D u_light;
uniform sampler2D u_depth;
uniform vec4 u_lens; // The blur's radius at infinity, and its widest, in pixels; the focus; a turn.
uniform float u_taps;

in vec2 v_place;
out vec4 o_color;

// The blur's radius, negative in front of the focus. So it also orders things by their depth.
float blur_at(vec2 place) { return u_lens.x * (1.0 - u_lens.z / distance_ahead(textureLod(u_depth, place, 0.0).r)); }

void main() {
  const float GOLDEN_ANGLE = 2.39996323;
  const float HALF_PIXEL = 0.5;
  float own_blur = blur_at(v_place);
  float turn = TAU * (dither(gl_FragCoord.xy) + u_lens.w);
  float ring_width = (u_lens.y - HALF_PIXEL) / u_taps;
  // Weights are areas over π. Rings are evenly spaced, so that a slight blur gets some taps too.
  vec2 sums = vec2(square(HALF_PIXEL), 0);
  vec4 own = textureLod(u_light, v_place, 0.0) * sums.x, nearer = vec4(0);
  for (float ring = 0.5; ring < u_taps; ring++) {
    float radius = HALF_PIXEL + ring * ring_width;
    vec2 place = v_place + unit_circle(turn + ring * GOLDEN_ANGLE) * radius / frame.size;
    vec4 light = textureLod(u_light, place, 0.0);
    float blur = blur_at(place);
    float is_nearer = smoothstep(HALF_PIXEL, 2.0 * HALF_PIXEL, own_blur - blur);
    float reach = clamp(abs(blur), HALF_PIXEL, u_lens.y);
    vec2 weights = 2.0 * radius * ring_width * vec2((1.0 - is_nearer) * saturate((abs(own_blur) - radius) / ring_width + 0.5),
                                                    is_nearer * saturate((reach - radius) / ring_width + 0.5) / square(reach));
    own += light * weights.x;
    nearer += light * weights.y;
    sums += weights;
  }
  o_color = nearer / max(sums.y, 1.0) + own / sums.x * saturate(1.0 - sums.y);
}
