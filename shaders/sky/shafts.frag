// Gathers the sunlight that the mist scatters toward the eye, wherever the shadow maps let it in.
#include "lib/shadow.glsl"
#include "lib/sky.glsl"
#include "lib/water.glsl"
#include "shafts.glsl"

in vec2 v_place;
out vec4 o_color;

// About 1 on average: the mist drifts in flat banks.
float banks_at(vec3 position) {
  const float SIZE = 16.0, UNEVENNESS = 1.1;
  const vec2 SHEAR = vec2(3.1, -2.3); // Metres across for each metre up.
  return max(1.0 + UNEVENNESS * pattern_adrift(on_map(position) + SHEAR * (position.y + frame.pattern_origin.y), SIZE, vec2(0.002, 0)).x, 0.0);
}

void main() {
  vec3 ray = screen_ray(v_place * 2.0 - 1.0);
  float path = shaft_path(ray, ivec2(v_place * frame.size));
  ray = normalize(ray);
  float jitter = fract(ordered_dither(ivec2(gl_FragCoord.xy)) + frame.grain); // The blur then averages it.
  float sum = 0.0, clear = 1.0;
  // Steps lengthen with distance. Each is weighed by exactly the light that it stops.
  for (int i = 0; i < MIST_STEPS; i++) {
    vec2 shares = (float(i) + vec2(jitter, 1)) / float(MIST_STEPS);
    vec2 along = path * shares * (0.3 + 0.7 * shares);
    float left = exp(-mist_crossed(ray, along.y));
    sum += (clear - left) * shadow_hard(ray * along.x) * DETAIL_OR(1.0, banks_at(ray * along.x));
    clear = left;
  }
#ifdef WATER
  if (looks_through_water(ray)) sum = 0.0;
#endif
  o_color = vec4(clamp(sum / max(1.0 - clear, 1e-6), 0.0, 2.0) * cloud_shade(ray * (0.3 * path)), path, 0, 1);
}
