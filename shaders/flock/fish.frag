// With SMALL, a fish is lit at its vertices and only painted here.
#include "lib/lit.glsl"
#include "scales.glsl"

centroid in vec4 v_skin;
#ifdef SMALL
centroid in vec3 v_gain;
centroid in vec4 v_added;
#else
in vec3 v_position;
in vec3 v_normal;
#endif
flat in float v_quirk;

// 1 where `x` is under `edge`, filtered over a pixel.
float under(float x, float edge) { return saturate(0.5 + (edge - x) / (fwidth(x) + 1e-5)); }

// From 0 to 1: bars across the body, a band along it, and spots.
float marking(float along, float flank) {
#ifdef MARKED
  const float SPOTS_ALONG = 22.0;
  float bars = under(abs(fract((along - 0.16 + 0.05 * square(flank)) / 0.66 * u_marks.x) - 0.5), 0.21) * min(u_marks.x, 1.0);
  float band = under(abs(flank - 0.12), u_marks.y) * saturate(u_marks.y * 50.0);
  vec2 cell = v_skin.xy * SPOTS_ALONG;
  cell.x += 0.37 * square(floor(cell.y));
  float spots = under(length(fract(cell) - 0.5), 0.5 * sqrt(u_marks.z)) * saturate(u_marks.z * 50.0);
  return max(max(bars, spots) * step(0.16, along), band);
#else
  return 0.0;
#endif
}

vec3 body_color() {
  float along = v_skin.x;
  vec3 color = mix(mix(u_belly_color * (0.85 + 0.3 * v_quirk), u_back_color, backness(v_skin)), u_stripe_color, marking(along, v_skin.z));
  float from_eye = length(vec2(along - 0.078, v_skin.y - 0.07 * u_size.y / u_size.x));
#ifndef SMALL
  // A small fish has one gill cover, and a large one a row of slits, a mouth under its snout, and a mottled hide.
  float behind_gill = along - 0.2 + 0.055 * square(v_skin.z);
  float slits = under(abs(fract(behind_gill * 75.0) - 0.5), 0.12) * step(abs(behind_gill + 0.01), 0.03) * (1.0 - smoothstep(0.25, 0.42, abs(v_skin.z + 0.08)));
  float mouth = under(abs(along - 0.16 - 0.1 * v_skin.z), 0.0025) * step(v_skin.z, -0.45);
  color *= 1.0 - mix(0.6 * max(slits, mouth), 0.35 * under(abs(behind_gill), 0.004), thinness());
  color *= 1.0 + 0.3 * (1.0 - thinness()) * pattern(v_skin.xy * vec2(1, 2), 0.0625).x;
  color = mix(color, vec3(0.8, 0.78, 0.6), under(from_eye, 0.5 * u_marks.w) * thinness());
#endif
  return mix(color, vec3(0.004), under(from_eye, 0.35 * u_marks.w));
}

vec3 fin_color() {
  vec3 color = mix(u_back_color, u_fin_color, saturate(0.6 * thinness() + v_skin.z));
#ifndef SMALL
  float spoke = (v_skin.y + 0.3 * v_skin.x * sign(v_skin.y)) / (abs(v_skin.x - 0.25 - 0.45 * step(0.78, v_skin.x)) + abs(v_skin.y) + 0.05) * 60.0;
  color *= 1.0 + 0.25 * thinness() * sin(spoke) * saturate(1.5 - fwidth(spoke));
#endif
  return color;
}

void main() {
  vec3 color = mix(body_color(), fin_color(), step(0.5, v_skin.w));
#ifdef SMALL
  write_pixel(color * v_gain + v_added.rgb, v_added.w > 0.0, UP, 0.0);
#else
  vec3 normal = unit(v_normal);
  Light light = light_at(v_position);
  vec3 key = light.key * key_share(v_position + light.toward * (0.6 * u_size.y), light.point, v_skin.w > 0.5 ? vec3(0) : normal);
  write_seen(shade_fish(color, v_skin, v_position, normal, light, key), medium_to(v_position, light.point), light.point, normal, 0.0);
#endif
}
