// What is seen where nothing else is: the sky, with NIGHT its stars, with PANORAMA an image, or with SUBMERGED only endless water.
#include "lib/medium.glsl"

uniform sampler2D u_backdrop; // The clouds in view, with alpha premultiplied, or the panorama.

in vec3 v_ray;
out vec4 o_color;

// One star to a cell of a grid laid over the sphere, most of them faint.
vec3 starlight(vec3 direction) {
  const float CELLS = 70.0;
  vec3 cell = floor(direction * CELLS);
  uvec3 bits = uvec3(ivec3(cell) + 512);
  uint seed = bits.x + 1024u * (bits.y + 1024u * bits.z);
  vec4 own = random4(seed);
  vec3 star = normalize(cell + 0.25 + 0.5 * own.xyz);
  float size = max(frame.pixel * 0.62, 0.0004);
  float brightness = (0.035 + 2.2 * pow(own.w, 22.0)) * square(0.0008 / size) * (0.85 + 0.15 * sin(TAU * (cycle(0.7) + 9.0 * own.x)));
  vec3 tint = mix(vec3(1.0, 0.8, 0.62), vec3(0.68, 0.82, 1.0), own.y);
  float band = exp(-14.0 * square(dot(direction, normalize(vec3(0.6, 0.45, -0.66)))));
  float dust = smoothstep(-0.5, 0.7, pattern_sharp(direction.xz + direction.y, 0.25).x);
  return tint * brightness * (1.0 + band) * exp(-dot(direction - star, direction - star) / square(size)) + vec3(0.016, 0.017, 0.024) * band * dust;
}

// From 0 outside a disc to 1 inside it, with a soft edge.
float disc(vec3 direction, vec3 center, float radius) { return 1.0 - smoothstep(-frame.pixel, frame.pixel, distance(direction, center) - radius); }

// Both discs are drawn larger than life, as they seem.
vec3 heavens(vec3 direction) {
  const float SUN_RADIUS = 0.0085;
  const float MOON_RADIUS = 0.016;
  vec3 light = the_sky.key_sign > 0.0 ? the_sky.disc_color * 60.0 * disc(direction, the_sky.sun, SUN_RADIUS) : vec3(0);
#ifdef NIGHT
  vec3 face = (direction + the_sky.sun) / MOON_RADIUS;
  float seas = smoothstep(-0.25, 0.3, pattern_sharp(vec2(face.x - face.z, face.y * 1.4), 1.0).x);
  vec3 moon = vec3(1.0, 0.97, 0.9) * mix(1.3, 2.8, seas);
  light += the_sky.night * mix(starlight(direction) * the_sky.stars * smoothstep(0.0, 0.25, direction.y), moon, disc(direction, -the_sky.sun, MOON_RADIUS));
#endif
  return light;
}

#ifdef PANORAMA
vec3 sky_ahead(vec3 direction) {
  vec2 size = vec2(textureSize(u_backdrop, 0));
  float blur = max(log2(frame.pixel * size.y / PI) - 0.5, 0.0);
  float half_texel = min(0.5 * exp2(ceil(blur)) / size.y, 0.5);
  vec2 place = panorama_place(direction);
  vec3 light = textureLod(u_backdrop, vec2(place.x, clamp(place.y, half_texel, 1.0 - half_texel)), blur).rgb;
  return under_fog(light * the_sky.image_strength, direction, 0.0);
}
#else
vec3 sky_ahead(vec3 direction) {
  vec4 clouds = textureLod(u_backdrop, gl_FragCoord.xy / frame.size, 0.0);
  float open = saturate(1.0 - clouds.a);
  vec3 light = (air_light(direction) + aureole(direction) + heavens(direction) * square(open)) * open + clouds.rgb;
  // With no ground, what is under the horizon darkens toward the nadir.
  return under_fog(light, direction, 0.0) * (1.0 - 0.6 * smoothstep(0.02, 0.9, -direction.y));
}
#endif

// Alpha is as lib/output.glsl says.
void main() {
#ifdef WHOLE_SKY
  vec3 direction = whole_sky_ray(gl_FragCoord.xy / frame.size);
#else
  vec3 direction = normalize(v_ray);
#endif
#ifdef SUBMERGED
  o_color = vec4(water_glow(water_body(0), direction), 1);
#else
  o_color = vec4(sky_ahead(direction), 0);
#ifdef WATER
  // Just under the horizon, past the end of the surface's mesh, there is only haze.
  const float FURTHEST = 9e4; // m, and as much again for each 20 m of the eye's height.
  WaterBody sea = water_body(int(max(the_waters.open_sea, 0.0)));
  float away = max(sea.level / min(direction.y, -1e-9), 0.0);
  if (looks_through_water(direction)) {
    o_color = vec4(seen_through(through_water(water_body(0), direction, span_in_bounds(water_body(0), direction).y), o_color.rgb), 1);
  } else if (the_waters.open_sea >= 0.0 && direction.y < 0.0 && away < FURTHEST * (1.0 + abs(sea.level) / 20.0)) {
    o_color = vec4(seen_through(through_air(direction, away), water_glow(sea, bent_into_water(direction))), 1);
  }
#endif
#endif
  const float BRIGHTEST = 1000.0; // As in lib/output.glsl.
  o_color = min(o_color, BRIGHTEST);
}
