// How much of each point's sky is hidden by what is near it on the screen, and how far ahead it is.
#include "lib/frame.glsl"
#include "lib/math.glsl"

#ifndef TAPS
#define TAPS 8
#endif

uniform sampler2D u_depth;
uniform sampler2D u_normals;

out vec4 o_color;

const float RADIUS = 0.9;        // m
const float LEAST_RADIUS = 0.03; // Of the distance, so that far rocks are seated too.
const float WIDEST = 0.14;       // Of the picture's height.
const float LEAST_RISE = 0.15;   // The sine of the angle under which a neighbor hides nothing.
const float STRENGTH = 2.6;
const float FURTHEST = 6e4;      // m; a half float holds no more.

float ahead_at(ivec2 pixel) { return min(distance_ahead(texelFetch(u_depth, pixel, 0).r), FURTHEST); }
vec3 position_at(ivec2 pixel) { return screen_ray((vec2(pixel) + 0.5) / frame.size * 2.0 - 1.0) * ahead_at(pixel); }

void main() {
  ivec2 last = ivec2(frame.size) - 1;
  ivec2 pixel = min(2 * ivec2(gl_FragCoord.xy), last);
  vec3 position = position_at(pixel);
  vec3 normal = unit(texelFetch(u_normals, pixel, 0).xyz * 2.0 - 1.0);
  float ahead = ahead_at(pixel);
  float pixels = min(max(RADIUS / ahead, LEAST_RADIUS) / frame.pixel, WIDEST * frame.size.y);
  float radius = pixels * frame.pixel * ahead;
  // A spiral, turned and shifted differently in each of the 4 × 4 texels that the blur averages.
  float own = fract(ordered_dither(ivec2(gl_FragCoord.xy)) + frame.grain);
  float hidden = 0.0;
  for (int i = 0; i < TAPS; i++) {
    vec2 offset = unit_circle(TAU * own + float(i) * 2.39996323) * (1.5 + pixels * (float(i) + fract(own * 4.0)) / float(TAPS));
    ivec2 other = pixel + ivec2(round(offset));
    vec3 toward = position_at(clamp(other, ivec2(0), last)) - position;
    float away = length(toward) + 1e-6;
    hidden += saturate(dot(toward, normal) / away - LEAST_RISE) * (1.0 - smoothstep(0.6 * radius, 1.6 * radius, away));
  }
  o_color = vec4(saturate(STRENGTH * hidden / float(TAPS)), ahead, 0, 1);
}
