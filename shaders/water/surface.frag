// The water's surface, from the air or, with FROM_BELOW, from the water.
#include "lib/lit.glsl"
#include "waves.glsl"

uniform float u_detail;
uniform sampler2D u_backdrop;
uniform sampler2D u_backdrop_depth;

in vec2 v_rest;
in vec3 v_position;
out vec4 o_color;

// Two scrolling bump maps, the first pushing the second's coordinates about.
vec2 fine_slope(vec2 place) {
  vec2 first = pattern(place + vec2(8, 0) * cycle(0.021) + vec2(0, 8) * cycle(0.013), 1.0).zw;
  vec2 second = pattern(place.yx + first * 0.25 - vec2(4, 0) * cycle(0.05) + vec2(0, 4) * cycle(0.031), 0.5).wz;
  return (first * 0.12 + second * 0.1) * u_detail;
}

// The share that is reflected, for the cosines of the angles in the air and in the water.
float fresnel(float in_air, float in_water) {
  float across = (in_air - WATER_INDEX * in_water) / (in_air + WATER_INDEX * in_water);
  float along = (WATER_INDEX * in_air - in_water) / (WATER_INDEX * in_air + in_water);
  return 0.5 * (across * across + along * along);
}

#ifdef FROM_BELOW
// Overhead is Snell's window, which holds the whole sky. Round it the surface mirrors the depths.
vec3 surface_light(vec3 ray, vec3 normal, float roughness) {
  float in_water = max(dot(ray, normal), 0.02);
  float in_air_squared = 1.0 - square(WATER_INDEX) * (1.0 - in_water * in_water);
  float in_air = sqrt(max(in_air_squared, 0.0));
  vec3 to_sky = unit(WATER_INDEX * (ray - normal * in_water) + normal * in_air);
  // Ripples too fine to draw blur the window's rim.
  float through = (1.0 - fresnel(in_air, in_water)) * smoothstep(0.0, fwidth(in_air_squared) + roughness + 0.22, in_air_squared);
  float off_sun = square(distance(to_sky, frame.key));
  float glitter = 0.0006 / square(off_sun + 0.006 + roughness * 0.1) + 0.06 / (off_sun + 0.12);
  // Crossing into water gathers light by the square of the index.
  vec3 sky = (sky_light(to_sky) + frame.key_color * glitter) * square(WATER_INDEX) * sqrt(frame.water_gain);
  // The window is far brighter than the water, and the eye, adapted to the water, sees it nearly white.
  sky = mix(sky, luminance(sky) * vec3(0.75, 1.05, 1.0), 0.6) * 2.6;

  vec3 mirrored = ray - 2.0 * in_water * normal;
  vec3 floor_light = frame.water_color * 0.5 * smoothstep(0.05, 0.75, -mirrored.y);
  return mix(water_glow(mirrored) + floor_light, sky, through);
}
#else
vec3 seen_below(vec3 normal) {
  vec2 place = gl_FragCoord.xy / frame.size;
  float ahead = dot(v_position, frame.forward);
  float behind = distance_ahead(texture(u_backdrop_depth, place).r) - ahead;
  vec2 tilt = vec2(dot(normal - UP, normalize(frame.right)), dot(normal.xz, frame.forward.xz + frame.up.xz));
  vec2 bent = place - tilt * (0.25 * clamp(behind, 0.0, 3.0) / (ahead + 1.0));
  // What stands in front of the water must not be dragged into it.
  return texture(u_backdrop, distance_ahead(texture(u_backdrop_depth, bent).r) > ahead ? bent : place).rgb;
}

vec3 surface_light(vec3 ray, vec3 normal, float roughness) {
  float in_air = max(-dot(ray, normal), 0.02 + roughness * 0.6);
  float reflected = fresnel(in_air, sqrt(1.0 - (1.0 - in_air * in_air) / square(WATER_INDEX)));
  vec3 mirrored = reflect(ray, normal);
  mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + roughness * 0.7, mirrored.z));
  float glint = highlight(normal, -ray, frame.key, sqrt(0.012 + roughness)) * mix(0.02, 1.0, fifth_power(1.0 - saturate(dot(-ray, unit(frame.key - ray)))));
  return mix(seen_below(normal) / square(WATER_INDEX), sky_light(mirrored), reflected) + frame.key_color * min(glint, 40.0) * shadow_hard(v_position);
}
#endif

void main() {
  float footprint = max(length(dFdx(v_rest)), length(dFdy(v_rest)));
  Patch sea = sea_at(v_rest, 0.5 * footprint);
  vec3 normal = normalize(cross(sea.dv, sea.du));
  normal.xz -= fine_slope(v_rest + frame.pattern_origin.xz);
  float path = length(v_position);
  vec3 ray = v_position / path;
  vec3 light = surface_light(ray, normalize(normal), sqrt(sea.lost + 0.001 * u_detail * saturate(footprint * 4.0)));
#ifdef FROM_BELOW
  o_color = finish(seen_through(through_water(ray, path), light));
#else
  o_color = finish(seen_through(through_air(ray, path), light));
#endif
}
