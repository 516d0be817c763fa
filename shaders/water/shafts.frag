// Shafts of light: how far the water's glow along each ray departs from its mean, which the medium
// has already added. It comes from the caustics that light the floor, cut by the same shadows.
#include "lib/light.glsl"

uniform sampler2D u_depth;
uniform float u_strength;

in vec2 v_place;
out vec4 o_color;

const int STEPS = QUALITY == 0 ? 6 : QUALITY == 1 ? 12 : QUALITY == 2 ? 24 : 48;
const float FURTHEST = 22.0; // m

// Sunlight in the water relative to its mean.
float beam_at(vec3 position, float depth) {
  float beam = 1.0;
#ifdef CAUSTICS
  vec2 place = caustic_place(position, depth);
  vec4 deepest = vec4(equal(vec4(1, 2, 3, 4), vec4(frame.caustic_slices)));
  float blur = log2(float(textureSize(u_caustics, 0).x) / 110.0);
  float inside = dot(caustic_weights(place, frame.caustic_depth), vec4(1));
  float fine = CAUSTIC_RANGE * dot(textureLod(u_caustics, place, blur), deepest);
  // Long waves gather light too, but too weakly to focus it. The same map at four times the size stands for them.
  float broad = CAUSTIC_RANGE * dot(textureLod(u_caustics, (place - 0.5 * frame.caustic_edge) * 0.25 + 0.5, blur), deepest);
  beam = mix(1.0, min(fine, 3.0), 0.8 * inside) * mix(1.0, clamp(broad, 0.0, 2.5), 0.8);
#endif
#if QUALITY > 0
  beam *= shadow_hard(position);
#endif
  return beam;
}

void main() {
  vec3 ray = screen_ray(v_place * 2.0 - 1.0);
  float path = min(length(ray) * distance_ahead(texture(u_depth, v_place).r), FURTHEST);
  ray = normalize(ray);
  if (!looks_through_water(ray)) path = 0.0;
  // Each of 16 offsets comes once in every 4 × 4 pixels (Bayer 1973), which the blur then averages.
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 bits = ivec2(pixel.x ^ pixel.y, pixel.y);
  float jitter = (float((bits.x & 1) * 8 + (bits.y & 1) * 4 + (bits.x & 2) + (bits.y & 2) / 2) + 0.5) / 16.0;
  vec3 sum = vec3(0);
  for (int i = 0; i < STEPS; i++) {
    float along = (float(i) + jitter) / float(STEPS) * path;
    vec3 position = ray * along;
    float depth = max(depth_at(position), 0.0);
    // Shafts are sharpest under the surface, and wash out on the way down.
    sum += (beam_at(position, depth) - 1.0) * exp(-(frame.absorption * 0.5 + frame.turbidity) * along - 0.2 * depth);
  }
  float sunward = 0.5 + 0.5 * dot(ray, frame.water_key);
  vec3 tint = mix(frame.water_color, vec3(luminance(frame.water_color)), 0.3);
  float sunlit = luminance(frame.key_color) * frame.key.y;
  float share = sunlit / (sunlit + luminance(frame.ambient));
  o_color = vec4(sum * (path / float(STEPS)) * tint * (u_strength * share * (0.035 + 0.13 * sunward * sunward)), 1);
}
