// What a boundary between air and water does to light.
#include "lib/medium.glsl"
#include "this_water.glsl"

uniform sampler2D u_light; // The backdrop.
uniform sampler2D u_depth;

// The share that is reflected, for the cosines of the angles in the air and in the water.
float fresnel(float in_air, float in_water) {
  float across = (in_air - WATER_INDEX * in_water) / (in_air + WATER_INDEX * in_water);
  float along = (WATER_INDEX * in_air - in_water) / (WATER_INDEX * in_air + in_water);
  return 0.5 * (across * across + along * along);
}

// The same for light that comes from the air.
float fresnel(float in_air) { return fresnel(in_air, sqrt(1.0 - (1.0 - in_air * in_air) / square(WATER_INDEX))); }

// How far the ray through a point of the screen runs on behind a boundary that is `path` along it.
float distance_behind(vec2 place, vec3 ray, float path) {
  return distance_ahead(textureLod(u_depth, place, 0.0).r) / dot(ray, frame.forward) - path;
}

// The light that comes out through a boundary, less the `air` in front of it, from a place in the
// backdrop. What is in the water there has been dimmed by it; what is not gets `crossed`, the water on
// the way. Light spreads out as it leaves the water, and `spread` says how much of that to allow for.
vec3 light_from_behind(vec2 place, Medium air, Medium crossed, float spread) {
  vec4 backdrop = textureLod(u_light, place, 0.0);
  // In thick fog, the backdrop's glow may be a little brighter than this air's.
  const float BRIGHTEST = 200.0;
  vec3 behind = clamp(backdrop.rgb - air.glow, vec3(0), air.clear * BRIGHTEST);
  float leaving = mix(1.0, 1.0 / square(WATER_INDEX), spread);
  return mix(behind * crossed.clear + crossed.glow * air.clear * leaving, behind * leaving, backdrop.a);
}
