// A dark back, silver flanks, an eye, a gill and rayed fins.
#include "lib/lit.glsl"

uniform vec2 u_size;
uniform vec3 u_back_color;
uniform vec3 u_belly_color;
uniform vec3 u_fin_color;
uniform vec3 u_stripe_color;
uniform float u_stripes;
uniform float u_silver;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_skin;
flat in float v_quirk;
out vec4 o_color;

// 1 where `x` is under `edge`, filtered over a pixel.
float under(float x, float edge) { return saturate(0.5 + (edge - x) / (fwidth(x) + 1e-5)); }

Surface body(vec3 normal) {
  float along = v_skin.x;
  float back = smoothstep(0.0, 0.55, v_skin.z + 0.3 * smoothstep(0.55, 0.85, along));
  vec3 color = mix(u_belly_color * (0.85 + 0.3 * v_quirk), u_back_color, back);
  float bars = abs(fract((along - 0.16 + 0.05 * square(v_skin.z)) / 0.66 * u_stripes) - 0.5);
  float striped = under(bars, 0.21) * step(0.16, along) * min(u_stripes, 1.0);
  color = mix(color, u_stripe_color, striped);
  color *= 1.0 - 0.35 * under(abs(along - 0.2 + 0.055 * square(v_skin.z)), 0.004);

  float from_eye = length(vec2(along - 0.078, (v_skin.y - 0.07) * u_size.y / u_size.x));
  color = mix(mix(color, vec3(0.8, 0.78, 0.6), under(from_eye, 0.023)), vec3(0.004), under(from_eye, 0.0155));
  return Surface(color, normal, mix(0.36, 0.85, back), u_silver * (1.0 - back) * (1.0 - striped), 1.0, vec3(0));
}

void main() {
  vec3 normal = unit(v_normal);
  bool is_fin = v_skin.w > 0.5;
  if (is_fin) normal = faceforward(normal, v_position, normal);
  Light light = light_at(v_position);
  vec3 key = light.key * key_share(v_position + light.toward * (0.6 * u_size.y), normal);

  Surface surface = body(normal);
  float spoke = atan(v_skin.y * 0.3, v_skin.x - 0.25 - 0.45 * step(0.74, v_skin.x)) * 42.0;
  float rays = 1.0 + 0.25 * sin(spoke) * saturate(1.5 - fwidth(spoke));
  if (is_fin) {
    // Fins are thin, and the light shines through them.
    vec3 color = mix(u_back_color, u_fin_color, saturate(0.4 + v_skin.z)) * rays;
    surface = Surface(color, normal, 0.6, 0.0, 1.0, color * (key * 0.22 + light.above * 0.3));
  }
  o_color = finish(seen_through(medium_to(v_position), shade(surface, v_position, light, key)));
}
