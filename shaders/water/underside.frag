// The surface from below. Overhead is Snell's window, which holds the whole sky; round it the
// surface mirrors the depths.
#include "skin.glsl"

vec3 window_light(vec3 to_sky, float roughness) {
  float off_sun = square(distance(to_sky, frame.key));
  float glitter = 0.0006 / square(off_sun + 0.006 + roughness * 0.1) + 0.06 / (off_sun + 0.12);
  // Crossing into water gathers light by the square of the index.
  vec3 sky = (sky_light(to_sky) + frame.key_color * glitter) * square(WATER_INDEX) * sqrt(frame.water_gain);
  // The window is far brighter than the water, and an eye adapted to the water sees it nearly white.
  return mix(sky, luminance(sky) * vec3(0.75, 1.05, 1.0), 0.6) * 1.7;
}

void main() {
  Skin skin = skin_here();
  float in_water = max(dot(skin.ray, skin.normal), 0.02);
  float in_air_squared = 1.0 - square(WATER_INDEX) * (1.0 - in_water * in_water);
  float in_air = sqrt(max(in_air_squared, 0.0));
  vec3 to_sky = unit(WATER_INDEX * (skin.ray - skin.normal * in_water) + skin.normal * in_air);
  // Ripples too fine to draw blur the window's rim.
  float through = (1.0 - fresnel(in_air, in_water)) * smoothstep(0.0, fwidth(in_air_squared) + skin.roughness + 0.22, in_air_squared);

  vec3 mirrored = skin.ray - 2.0 * in_water * skin.normal;
  vec3 depths = water_glow(mirrored) + frame.water_color * 0.5 * smoothstep(0.05, 0.75, -mirrored.y);
  o_color = finish(seen_through(through_water(skin.ray, skin.path), mix(depths, window_light(to_sky, skin.roughness), through)));
  if (is_hidden(skin, true)) discard;
}
