// Shafts of light: how far the water's glow along each ray departs from its mean, which the medium
// has already added. It comes from the caustics that light the floor, cut by the same shadows.
#include "lib/light.glsl"

uniform sampler2D u_depth;
uniform float u_strength;

in vec2 v_place;
out vec4 o_color;

const float FURTHEST = 22.0; // m

// Sunlight in the water relative to its mean.
float beam_at(WaterBody water, vec3 position) {
  float beam = 1.0;
#ifdef CAUSTICS
  vec2 place = caustic_place(water, position);
  vec4 deepest = vec4(equal(vec4(1, 2, 3, 4), vec4(water.caustic_slices)));
  float blur = log2(float(textureSize(u_caustics, 0).x) / 110.0);
  float inside = dot(caustic_weights(water, place, water.caustic_depth), vec4(1));
  float fine = CAUSTIC_RANGE * dot(textureLod(u_caustics, vec3(place, 0), blur), deepest);
  // Long waves gather light too, but too weakly to focus it. The same map at four times the size stands for them.
  float broad = CAUSTIC_RANGE * dot(textureLod(u_caustics, vec3((place - 0.5 * water.caustic_edge) * 0.25 + 0.5, 0), blur), deepest);
  if (water.caustic_slices > 0.0) beam = mix(1.0, min(fine, 3.0), 0.8 * inside) * mix(1.0, clamp(broad, 0.0, 2.5), 0.8);
#endif
  return beam * DETAIL_OR(1.0, shadow_hard(position));
}

void main() {
  WaterBody water = water_body(0);
  vec3 ray = screen_ray(v_place * 2.0 - 1.0);
  float path = min(length(ray) * distance_ahead(texture(u_depth, v_place).r), FURTHEST);
  ray = normalize(ray);
  path = looks_through_water(ray) ? min(path, span_in_bounds(water, ray).y) : 0.0;
  float jitter = ordered_dither(ivec2(gl_FragCoord.xy)); // The blur then averages it.
  vec3 sum = vec3(0);
  for (int i = 0; i < VOLUME_STEPS; i++) {
    float along = (float(i) + jitter) / float(VOLUME_STEPS) * path;
    vec3 position = ray * along;
    float depth = max(water.level - position.y, 0.0);
    // Shafts are sharpest under the surface, and wash out on the way down.
    sum += (beam_at(water, position) - 1.0) * exp(-(water.absorption * 0.5 + water.turbidity) * along - 0.2 * depth);
  }
  float sunward = 0.5 + 0.5 * dot(ray, the_waters.key);
  vec3 tint = mix(water.color, vec3(luminance(water.color)), 0.3);
  float sunlit = luminance(the_sky.key_color) * the_sky.key.y;
  float share = sunlit / (sunlit + luminance(the_sky.ambient));
  o_color = vec4(sum * (path / float(VOLUME_STEPS)) * tint * (u_strength * share * (0.035 + 0.13 * sunward * sunward)), 1);
}
