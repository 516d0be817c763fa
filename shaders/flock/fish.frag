// A dark back, silver flanks, an eye, a gill and rayed fins.
#include "lib/lit.glsl"

uniform vec2 u_size;
uniform vec3 u_back_color;
uniform vec3 u_belly_color;
uniform vec3 u_fin_color;
uniform vec3 u_stripe_color;
uniform vec4 u_marks; // The count of bars, the band's share, the spots' share, and the width of the eye.
uniform float u_silver;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_skin;
flat in float v_quirk;
out vec4 o_color;

// 1 where `x` is under `edge`, filtered over a pixel.
float under(float x, float edge) { return saturate(0.5 + (edge - x) / (fwidth(x) + 1e-5)); }

// From 0 to 1: bars across the body, a band along it, and spots.
float marking(float along, float flank) {
  const float SPOTS_ALONG = 22.0;
  float bars = under(abs(fract((along - 0.16 + 0.05 * square(flank)) / 0.66 * u_marks.x) - 0.5), 0.21) * min(u_marks.x, 1.0);
  float band = under(abs(flank - 0.12), u_marks.y) * saturate(u_marks.y * 50.0);
  vec2 cell = v_skin.xy * SPOTS_ALONG;
  cell.x += 0.5 * floor(cell.y) + 0.3 * sin(2.0 * cell.y);
  float spots = under(length(fract(cell) - 0.5), 0.5 * sqrt(u_marks.z)) * saturate(u_marks.z * 50.0);
  return max(max(bars, spots) * step(0.16, along), band);
}

Surface body(vec3 normal) {
  float along = v_skin.x;
  float back = smoothstep(-0.05, 0.5, v_skin.z + 0.3 * smoothstep(0.55, 0.85, along) + 0.3 * saturate(u_size.x - 0.5));
  float marked = marking(along, v_skin.z);
  vec3 color = mix(mix(u_belly_color * (0.85 + 0.3 * v_quirk), u_back_color, back), u_stripe_color, marked);
  color *= 1.0 - 0.35 * under(abs(along - 0.2 + 0.055 * square(v_skin.z)), 0.004);

  float from_eye = length(vec2(along - 0.078, v_skin.y - 0.07 * u_size.y / u_size.x));
  color = mix(mix(color, vec3(0.8, 0.78, 0.6), under(from_eye, 0.5 * u_marks.w)), vec3(0.004), under(from_eye, 0.35 * u_marks.w));
  return Surface(color, normal, mix(0.36, 0.85, back), u_silver * (1.0 - back) * (1.0 - marked), 1.0, vec3(0));
}

void main() {
  vec3 normal = unit(v_normal);
  bool is_fin = v_skin.w > 0.5;
  if (is_fin) normal = faceforward(normal, v_position, normal);
  Light light = light_at(v_position);
  vec3 key = light.key * key_share(v_position + light.toward * (0.6 * u_size.y), normal);

  Surface surface = body(normal);
  float spoke = (v_skin.y + 0.3 * v_skin.x * sign(v_skin.y)) / (abs(v_skin.x - 0.25 - 0.45 * step(0.78, v_skin.x)) + abs(v_skin.y) + 0.05) * 60.0;
  // A small fish's fins are thin and rayed, and the light shines through them.
  float thinness = saturate(1.3 - u_size.x);
  float rays = 1.0 + 0.25 * thinness * sin(spoke) * saturate(1.5 - fwidth(spoke));
  if (is_fin) {
    vec3 color = mix(u_back_color, u_fin_color, saturate(0.6 * thinness + v_skin.z)) * rays;
    surface = Surface(color, normal, 0.7, 0.0, 1.0, color * (key * 0.22 + light.above * 0.3) * thinness);
  }
  o_color = finish(seen_through(medium_to(v_position), shade(surface, v_position, light, key)));
}
