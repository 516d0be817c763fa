// The sky in any direction: the air's own light, and what is seen through it.
#include "daylight.glsl"
#include "math.glsl"
#include "pattern.glsl"

uniform sampler2D u_sky; // Laid out as src/sim/atmosphere.h says.

const float CLOUD_TILE = 16384.0;  // m
const float CLOUD_HEIGHT = 1500.0; // m
const float FOG_HEIGHT = 45.0;     // m of fog overhead.

vec3 air_light(vec3 direction) {
  float cosine = dot(direction.xz, the_sky.sun.xz) * inversesqrt(dot(direction.xz, direction.xz) * dot(the_sky.sun.xz, the_sky.sun.xz) + 1e-12);
  vec2 place = sqrt(clamp(vec2(0.5 - 0.5 * cosine, direction.y), 0.0, 1.0));
  return textureLod(u_sky, mix(vec2(0.5 / 32.0), vec2(31.5 / 32.0), place), 0.0).rgb;
}

// What far things fade to: the sky a little over the horizon.
vec3 fog_light(vec3 direction) { return air_light(vec3(direction.x, 0.045, direction.z)); }

// `place` is in cloud tiles. Above 0 there is cloud.
float cloud_bulk(vec2 place) {
  vec2 broad = pattern_texel(place).xy;
  return broad.x * 0.9 + broad.y * 0.25 + (the_sky.cloud_cover * 1.5 - 0.8);
}

// Light and opacity. `detail` is 1 to work out the clouds' frayed edges, and 0 for a reflection.
vec4 clouds_toward(vec3 direction, float detail) {
  // The layer curves down to meet the horizon.
  float reach = CLOUD_HEIGHT / (max(direction.y, 0.0) + 0.11);
  vec2 place = (the_sky.cloud_offset + direction.xz * reach) / CLOUD_TILE;
  float bulk = cloud_bulk(place);
  float toward_light = bulk - cloud_bulk(place + the_sky.key.xz * 0.009 - direction.xz * 0.004);
  if (detail > 0.0) {
    vec4 fray = texture(u_pattern, place * 5.0 + bulk * 0.04) * 2.0 - 1.0;
    bulk += 0.17 * fray.x;
    bulk += DETAIL_OR(0.0, 0.05 * (texture(u_pattern, place * 17.0).y * 2.0 - 1.0));
    toward_light -= 0.16 * dot(fray.zw, the_sky.key.xz);
  }
  float thickness = saturate(bulk * 1.7);
  float lit = saturate(0.55 + 1.8 * toward_light - 0.5 * thickness);
  float silver = fifth_power(cube(saturate(dot(direction, the_sky.key)))) * square(1.0 - thickness);
  vec3 light = the_sky.ambient * (1.25 - 0.45 * thickness) + the_sky.cloud_light * (0.07 + 0.62 * lit * lit + 1.3 * silver);
  float opacity = smoothstep(0.0, 0.32, bulk) * smoothstep(0.0, 0.2, direction.y) * saturate(the_sky.cloud_cover * 20.0);
  return vec4(light, opacity);
}

// The share of the key light that the clouds let reach a place on the ground.
float cloud_shade(vec3 position) {
  // Far smaller than the clouds themselves, so that shadows can be seen to cross a field.
  float bulk = pattern_texel((the_sky.cloud_offset + position.xz) / (CLOUD_TILE / 16.0)).y;
  return 1.0 - 0.6 * smoothstep(0.0, 0.35, bulk + the_sky.cloud_cover * 1.5 - 0.95);
}

// The glow close round the sun or the moon, which is too fine for the sky's texture.
vec3 aureole(vec3 direction) {
  float off = 1.0 - dot(direction, the_sky.sun * the_sky.key_sign);
  return the_sky.key_color * (0.0005 / (off + 0.0005) * 0.9 + 0.01 / (off + 0.02) * 0.1);
}

vec3 under_fog(vec3 light, vec3 direction) {
  return mix(fog_light(direction), light, exp(-the_sky.fog * FOG_HEIGHT / max(direction.y, 1e-4)));
}

// The sky for a reflection or a refraction: no stars, and no disc.
vec3 sky_light(vec3 direction) {
  vec4 clouds = clouds_toward(direction, 0.0);
  return under_fog(mix(air_light(direction) + aureole(direction), clouds.rgb, clouds.a), direction);
}
