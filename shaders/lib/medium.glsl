// What lies between the eye and a point: fog in the air, or water.
#include "sky.glsl"
#include "water.glsl"

// What is seen is the point's own light × clear + glow.
struct Medium {
  vec3 clear;
  vec3 glow;
};

// The light of endless water in a direction: turquoise toward the sun, deep blue below.
vec3 water_glow(vec3 direction) {
  float sunward = 0.5 + 0.5 * dot(direction, frame.water_key);
  float upward = 0.5 + 0.5 * direction.y;
  vec3 hue = mix(frame.water_deep, frame.water_color, smoothstep(0.25, 0.95, sunward));
  return hue * (0.26 + 0.4 * upward * upward + 0.6 * fifth_power(sunward));
}

Medium through_water(vec3 direction, float path) {
  vec3 clear = exp(-(frame.absorption + frame.turbidity) * path);
  return Medium(clear, water_glow(direction) * (1.0 - clear));
}

Medium through_air(vec3 direction, float path) {
  // Fog lies low, so a steep view crosses little of it.
  float clear = exp(-frame.fog * path / (1.0 + abs(direction.y) * path / (4.0 * FOG_HEIGHT)));
  return Medium(vec3(clear), fog_light(direction) * (1.0 - clear));
}

// Seen from the air, a point under water gets only the water's part; the surface adds the rest.
Medium medium_to(vec3 position) {
  float path = length(position) + 1e-6;
  vec3 direction = position / path;
#ifdef WATER
  float depth = depth_at(position);
  if (looks_through_water(direction)) {
    return through_water(direction, position.y < frame.water_level || is_at_waterline() ? path : path * saturate(frame.water_level / max(position.y, 1e-4)));
  }
  if (depth > 0.0) {
    vec2 across = direction.xz / WATER_INDEX;
    vec3 bent = vec3(across.x, -sqrt(1.0 - dot(across, across)), across.y);
    return through_water(bent, depth / -bent.y);
  }
#endif
  return through_air(direction, path);
}

vec3 seen_through(Medium medium, vec3 light) { return light * medium.clear + medium.glow; }
