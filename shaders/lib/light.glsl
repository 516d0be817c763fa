// The light that reaches a point, in the air or under water, and what a surface makes of it.
#include "caustics.glsl"
#include "lamps.glsl"
#include "medium.glsl"
#include "shadow.glsl"

uniform sampler2D u_glow;

// Each color is the radiance of a white surface that faces that way.
struct Light {
  vec3 toward; // The key light.
  vec3 key;    // Before shadows and caustics.
  vec3 above;
  vec3 below;
};

// This changes slowly, so a vertex shader may work it out.
Light light_at(vec3 position) {
  vec3 daylight = frame.key_color * frame.key.y + frame.ambient;
  float depth = depth_at(position);
  if (depth <= 0.0) {
    const vec3 GROUND_BOUNCE = vec3(0.17, 0.17, 0.1);
    return Light(frame.key, frame.key_color * cloud_shade(position), frame.ambient, daylight * GROUND_BOUNCE);
  }
  // A beam that enters at a slant is spread over more water, and loses some light to reflection.
  float entering = frame.key.y / frame.water_key.y * (0.98 - 0.9 * fifth_power(1.0 - frame.key.y));
  float path = depth / frame.water_key.y;
  vec3 left = exp(-frame.absorption * path) * frame.water_gain;
  float unscattered = exp(-frame.turbidity * path);
  vec3 above = (frame.ambient * 0.8 + daylight * (0.13 + 0.5 * (1.0 - unscattered))) * left + frame.water_color * 0.12;
  return Light(frame.water_key, frame.key_color * left * (entering * unscattered), above, daylight * left * 0.14 + frame.water_deep * 0.15);
}

vec3 ambient_on(Light light, vec3 normal) { return mix(light.below, light.above, 0.5 + 0.5 * normal.y); }

// What the water's surface does to the key light.
vec3 caustics_at(vec3 position) {
#ifdef CAUSTICS
  return caustic_light(position, depth_at(position));
#else
  return vec3(1);
#endif
}

vec4 from_above(vec3 position) {
  vec2 place = position.xz * frame.glow_scale + frame.glow_offset;
  return textureLod(u_glow, place, 0.0) * (1.0 - smoothstep(0.4, 0.48, length(place - 0.5)));
}

// The light of fireflies, on things near the ground.
vec3 glow_at(vec3 position) {
#ifdef GLOW
  return from_above(position).rgb;
#else
  return vec3(0);
#endif
}

// From 0 on open ground to 1 under a rock.
float footing_at(vec3 position) {
#ifdef FOOTINGS
  return saturate(from_above(position).a);
#else
  return 0.0;
#endif
}

// What a mirror at a point would show in a direction, blurred by `roughness`.
vec3 surroundings(Light light, vec3 position, vec3 direction, float roughness) {
#ifdef LEAN
  vec3 clear_sky = light.above * (1.6 - direction.y);
#else
  vec3 clear_sky = air_light(direction);
#endif
  vec3 sharp;
  if (depth_at(position) > 0.0) {
    // Snell's window is the bright part overhead.
    sharp = 0.8 * water_glow(direction) + (light.above + light.key * 0.8) * smoothstep(0.1, 0.8, direction.y) + light.below * smoothstep(0.0, 0.7, -direction.y);
  } else {
    sharp = mix(light.below, mix(clear_sky, frame.cloud_light * 0.4 + frame.ambient, 0.5 * frame.cloud_cover), smoothstep(-0.15, 0.05, direction.y));
  }
  return mix(sharp, ambient_on(light, direction), roughness);
}

struct Surface {
  vec3 color;
  vec3 normal;
  float roughness;
  float metallic;
  float occlusion; // 1 in the open.
  vec3 emission;
};

// The GGX highlight (Walter et al. 2007) with Hammon's visibility term, times π.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
  float alpha = max(roughness * roughness, 0.003);
  float facing_light = saturate(dot(normal, to_light));
  float facing_eye = abs(dot(normal, to_eye)) + 1e-4;
  float spread = square(saturate(dot(normal, unit(to_eye + to_light)))) * (alpha * alpha - 1.0) + 1.0;
  return square(alpha / spread) * facing_light * 0.5 / mix(2.0 * facing_light * facing_eye, facing_light + facing_eye, alpha);
}

// The lamps' highlights, before Fresnel's share is taken.
vec3 lamp_highlights(vec3 position, vec3 normal, float roughness) {
  vec3 sum = vec3(0);
#ifdef LAMPS
  for (int i = 0; i < int(frame.lamp_count); i++) {
    vec3 toward;
    vec3 light = lamp_light(i, position, toward);
    sum += light * highlight(normal, -unit(position), toward, max(roughness, 0.14));
  }
#endif
  return sum;
}

// `key` is the light's, after shadows and caustics.
vec3 shade(Surface surface, vec3 position, Light light, vec3 key) {
  vec3 to_eye = -unit(position);
  vec3 head_on = mix(vec3(0.04), surface.color, surface.metallic);
  vec3 fresnel = mix(head_on, vec3(1), fifth_power(1.0 - saturate(dot(to_eye, unit(to_eye + light.toward)))));
  vec3 rim = mix(head_on, max(vec3(1.0 - surface.roughness), head_on), fifth_power(1.0 - saturate(dot(to_eye, surface.normal))));

  vec3 diffuse = key * saturate(dot(surface.normal, light.toward)) + (ambient_on(light, surface.normal) + glow_at(position)) * surface.occlusion;
  vec3 specular = key * fresnel * highlight(surface.normal, to_eye, light.toward, surface.roughness) +
                  rim * surface.occlusion * surroundings(light, position, reflect(-to_eye, surface.normal), surface.roughness);
  diffuse += lamps_on(position, surface.normal);
  specular += rim * lamp_highlights(position, surface.normal, surface.roughness);
  return surface.color * (1.0 - surface.metallic) * diffuse + specular + surface.emission;
}

// Half floats end at 65504, and bloom would spread an infinity over the whole picture.
vec4 finish(vec3 light) { return vec4(clamp(light, 0.0, 1000.0), 1); }
