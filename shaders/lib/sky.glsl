// The sky in any direction: the air's own light or with PANORAMA an image's, and what is seen through it.
#include "mist.glsl"
#include "pattern.glsl"

uniform sampler2D u_sky;     // Laid out as src/sim/atmosphere.h says, or a small panorama without its sun.
uniform sampler2D u_sky_map; // The clouds all round, with alpha premultiplied.

const float CLOUD_TILE = 65536.0; // m
const float FOG_HEIGHT = 45.0;    // m of fog overhead.

// With WHOLE_SKY the target is a panorama, with its middle toward +x and its first row straight up.
vec3 whole_sky_ray(vec2 place) { return vec3(unit_circle(TAU * (place.x - 0.5)) * sin(PI * place.y), cos(PI * place.y)).xzy; }

#ifdef PANORAMA
// A direction as the image has it, with its middle toward +x.
vec3 in_panorama(vec3 direction) {
  vec2 middle = the_sky.image_middle;
  return vec3(dot(direction.xz, middle), direction.y, dot(direction.xz, vec2(-middle.y, middle.x)));
}

vec2 panorama_place(vec3 direction) {
  vec3 way = in_panorama(direction);
  return 0.5 + vec2(atan(way.z, way.x + 1e-12) / TAU, -atan(way.y, length(way.xz) + 1e-12) / PI);
}

// Each step of `blur` doubles the width of a texel, which starts at 0.7°.
vec3 panorama_light(vec3 direction, float blur) { return textureLod(u_sky, panorama_place(direction), blur).rgb * the_sky.image_strength; }

// On a matte surface.
vec3 panorama_ambient(vec3 normal) {
  vec3 n = in_panorama(normal);
  vec4 sum = the_sky.harmonics[0] + the_sky.harmonics[1] * n.x + the_sky.harmonics[2] * n.y + the_sky.harmonics[3] * n.z +
             the_sky.harmonics[4] * (n.x * n.y) + the_sky.harmonics[5] * (n.y * n.z) + the_sky.harmonics[6] * (n.z * n.x) +
             the_sky.harmonics[7] * (3.0 * n.y * n.y - 1.0) + the_sky.harmonics[8] * (n.x * n.x - n.z * n.z);
  return max(sum.rgb, 0.0);
}

vec3 air_light(vec3 direction) { return panorama_light(direction, 3.0); }
#else
vec3 air_light(vec3 direction) {
  float cosine = dot(direction.xz, the_sky.sun.xz) * inversesqrt(dot(direction.xz, direction.xz) * dot(the_sky.sun.xz, the_sky.sun.xz) + 1e-12);
  vec2 place = sqrt(clamp(vec2(0.5 - 0.5 * cosine, direction.y), 0.0, 1.0));
  return textureLod(u_sky, mix(vec2(0.5 / 32.0), vec2(31.5 / 32.0), place), 0.0).rgb;
}
#endif

// What far things fade to: the sky a little over the horizon.
vec3 fog_light(vec3 direction) { return air_light(vec3(direction.x, 0.045, direction.z)); }

// Across the map is the azimuth, and up it the root of the elevation's sine, as sky/clouds.frag draws it.
vec4 clouds_toward(vec3 direction) {
  float half_texel = 0.5 / float(textureSize(u_sky_map, 0).y);
  return textureLod(u_sky_map, vec2(atan(direction.z, direction.x + 1e-12) / TAU, clamp(sqrt(max(direction.y, 0.0)), half_texel, 1.0 - half_texel)), 0.0);
}

// The weights of a noise of the clouds and of its echo, for features of this many metres.
vec2 cloud_weights(float size) { return echo_weights(the_sky.cloud_echo.w, length(the_sky.cloud_echo.xyz) / size); }

// The pattern at a place in it, where `turn` takes a way in tiles of the clouds to one in the pattern.
vec4 cloud_pattern(vec2 place, mat2 turn) {
  return ECHOED(pattern_texel(place), pattern_texel(place + turn * the_sky.cloud_echo.xz / CLOUD_TILE), cloud_weights(CLOUD_TILE / (PATTERN_FEATURES * length(turn[0]))));
}

// The share of the key light that the clouds let reach a place on the ground.
float cloud_shade(vec3 position) {
  // Far smaller than the clouds themselves, so that shadows can be seen to cross a field.
  float bulk = cloud_pattern((the_sky.cloud_offset + position.xz) / (CLOUD_TILE / 64.0), mat2(64)).y;
  return 1.0 - 0.6 * smoothstep(0.0, 0.35, bulk + the_sky.cloud_cover * 1.5 - 0.95);
}

// The glow close round the sun or the moon, which is too fine for the sky's texture.
vec3 aureole(vec3 direction) {
  float off = 1.0 - dot(direction, the_sky.sun * the_sky.key_sign);
  return the_sky.disc_color * (0.0005 / (off + 0.0005) * 0.9 + 0.01 / (off + 0.02) * 0.1);
}

// The sky's `light` as the eye sees it. A panorama has its own haze. `unshafted` is as for mist_along.
vec3 under_fog(vec3 light, vec3 direction, float unshafted) {
  const float ENDLESS = 3e4; // m
  vec3 haze = fog_light(direction);
#ifndef PANORAMA
  light = mix(haze, light, exp(-the_sky.fog * FOG_HEIGHT / max(direction.y, 1e-4)));
#endif
  vec4 mist = mist_along(direction, ENDLESS, haze, unshafted);
  return light * mist.a + mist.rgb;
}

// The sky for a reflection or a refraction: no stars, and no disc. A `blur` of 1 leaves little of the
// clouds' shapes.
vec3 sky_light(vec3 direction, float blur) {
#ifdef PANORAMA
  return under_fog(panorama_light(direction, 4.0 * blur), direction, 1.0);
#else
  float cover = saturate(1.15 * the_sky.cloud_cover);
  vec4 mean = vec4(the_sky.cloud_light * (0.2 * (1.0 - the_sky.overcast)) + the_sky.ambient, 1) * cover;
  vec4 clouds = mix(clouds_toward(direction), mean, 0.75 * blur * smoothstep(0.05, 0.35, direction.y));
  return under_fog((air_light(direction) + aureole(direction)) * (1.0 - clouds.a) + clouds.rgb, direction, 1.0);
#endif
}

vec3 sky_light(vec3 direction) { return sky_light(direction, 0.0); }
