// The surface from the air. It reflects the scene (MIRROR), an author's cube map (CUBE) or flat image
// (IMAGE), or with none of those only the sky.
#include "lib/ground.glsl"
#include "skin.glsl"

uniform vec2 u_foam; // Its amount, and the depth of the surf.
uniform vec3 u_grid;
uniform sampler2D u_backdrop;
uniform sampler2D u_backdrop_depth;
#ifdef CUBE
uniform samplerCube u_reflection;
#else
uniform sampler2D u_reflection;
#endif

// The surface's tilt along the screen's two axes.
vec2 screen_tilt(vec3 normal) {
  vec2 right = normalize(frame.right).xz;
  return vec2(dot(normal.xz, right), dot(normal.xz, vec2(right.y, -right.x)));
}

vec3 reflected_light(Skin skin) {
  vec3 mirrored = reflect(skin.ray, skin.normal);
  // A rough surface shows mostly the faces that tilt toward the eye, and they reflect higher sky.
  mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + skin.roughness * 0.7, mirrored.z));
  float daylight = luminance(frame.key_color * frame.key.y + frame.ambient);
#if defined(CUBE)
  return texture(u_reflection, mirrored).rgb * daylight;
#elif defined(IMAGE)
  // The image hangs upside down from the horizon, and the bumps push its coordinates about.
  vec2 place = vec2(gl_FragCoord.x / frame.size.x, 1.0 + 1.5 * skin.ray.y) + screen_tilt(skin.normal) * vec2(0.5, 2);
  return texture(u_reflection, clamp(place, 0.01, 0.99)).rgb * daylight;
#elif defined(MIRROR)
  // Tilt swings a glancing reflection far up and down, and hardly at all from side to side.
  vec4 level = frame.view_projection * vec4(v_position.x, min(u_grid.z, -0.1), v_position.z, 1);
  vec2 swing = screen_tilt(skin.normal) * vec2(0.08 + 0.4 * abs(skin.ray.y), min(0.1 + 2.5 * abs(skin.ray.y), 0.4));
  vec2 place = level.xy / level.w * 0.5 + 0.5 + swing / vec2(length(frame.right), length(frame.up)) * 0.5;
#ifdef LEAN
  vec4 scene = textureLod(u_reflection, place, 0.0);
#else
  vec2 smear = vec2(0, 0.8 / frame.size.y + 0.05 * skin.roughness);
  vec4 scene = 0.5 * (textureLod(u_reflection, place + smear, 0.0) + textureLod(u_reflection, place - smear, 0.0));
#endif
  return scene.rgb + sky_seen(mirrored) * (1.0 - scene.a);
#else
  return sky_seen(mirrored);
#endif
}

// How far the ray through a point of the screen runs on behind the surface.
float water_behind(vec2 place, Skin skin) {
  float depth = textureLod(u_backdrop_depth, place, 0.0).r;
  return distance_ahead(depth) / dot(skin.ray, frame.forward) - skin.path;
}

vec3 refracted_light(Skin skin, float behind) {
  vec2 place = gl_FragCoord.xy / frame.size;
  vec2 bent = place - screen_tilt(skin.normal) * (0.3 * clamp(behind, 0.0, 3.0) / (skin.path + 1.0));
  // What stands in front of the water must not be dragged into it.
  float beyond = water_behind(bent, skin);
  if (beyond > 0.0) place = bent;
  vec3 light = textureLod(u_backdrop, place, 0.0).rgb;
  // Behind a crest the backdrop can be the sky, which was drawn with no water in front of it.
  // The margin is for filtering, which blends in the pixel over the horizon.
  if (screen_ray(place * 2.0 - 1.0).y > -3.0 * length(frame.up) / frame.size.y)
    light = seen_through(through_water(refract(skin.ray, UP, 1.0 / WATER_INDEX), beyond > 0.0 ? beyond : behind), light);
  // Light spreads out as it leaves the water. The last film at a shore is let off, to hide the edge.
  return light * mix(1.0, 1.0 / square(WATER_INDEX), saturate(behind * 2.0));
}

// The sun in facets too small to draw would average to a smooth blaze. Random facets a few pixels
// wide, with the same spread of slopes, break it into sparks.
float glitter(Skin skin) {
  const float FACET_PIXELS = 5.0;
  const float FACET_ROUGHNESS = 0.085;
  float octave = log2(FACET_PIXELS * skin.pixel + 0.02);
  float size = exp2(floor(octave));
  vec2 place = on_map(v_position);
  vec2 churn = vec2(PATTERN_FEATURES * cycle(0.07), 0);
#ifdef LEAN
  vec2 facet = pattern_sharp(place / size + churn, 1.0).zw * 0.8;
#else
  vec2 facet = mix(pattern_sharp(place / size + churn, 1.0).zw, pattern_sharp(place / (2.0 * size) + churn, 1.0).zw, fract(octave));
#endif
  vec3 normal = normalize(skin.normal + vec3(facet.x, 0, facet.y) * (2.5 * skin.roughness + 0.2 * min(u_detail, 1.0)));
  float reflected = mix(0.02, 1.0, fifth_power(1.0 - saturate(dot(-skin.ray, unit(frame.key - skin.ray)))));
  // Cutting off the highlight's long tail keeps the water dark between sparks.
  return clamp(highlight(normal, -skin.ray, frame.key, FACET_ROUGHNESS) * reflected - 0.5, 0.0, 14.0);
}

// Lines of foam that follow the contours of the bed in to the shore. Each has a thick front, and
// trails away behind.
float surf_at(vec2 place, vec2 churn) {
#ifdef SURF
  const float LINES = 2.2;
#ifdef LEAN
  float ground = v_sunlit.y;
  vec2 broken = v_sunlit.zz;
#else
  float ground = ground_under(v_position.xz).x;
  vec2 broken = pattern(place + vec2(0, 64) * cycle(0.002), 8.0).xy;
#endif
  float out_to_sea = (v_position.y * 0.4 + u_grid.z * 0.6 - ground) / (u_foam.y + 1e-5);
  float behind_front = fract(LINES * sqrt(max(out_to_sea, 0.0)) + cycle(0.17) + 0.45 * broken.x + 0.05 * churn.x);
  float line = smoothstep(0.0, 0.04, behind_front) * (0.2 + 1.25 * fifth_power(1.0 - behind_front)) * (1.0 - behind_front * behind_front);
  return (line + 0.1) * (1.0 - smoothstep(0.15, 1.0, out_to_sea - 0.5 * broken.y));
#else
  return 0.0;
#endif
}

// From 0 to 1. `depth` is that of whatever lies just under the surface.
float foam_at(Skin skin, float depth) {
  const float SHORE = 0.07; // m
  vec2 place = on_map(v_position);
#ifdef LEAN
  vec2 bubbles = pattern(place + skin.normal.xz * 0.3, 0.25).xy;
  vec2 churn = skin.normal.xz * 3.0;
#else
  vec2 churn = pattern(place + vec2(8, 8) * cycle(0.008), 1.0).xy;
  vec2 bubbles = pattern(place + churn * 0.15, 0.125).xy;
#endif
  float lapping = 0.65 + 0.35 * sin(TAU * cycle(0.22) + 5.0 * churn.y + 45.0 * depth);
  float wanted = (1.0 - smoothstep(0.0, SHORE, min(depth, skin.room))) * lapping + (1.0 - smoothstep(0.5, 0.76, skin.squeeze));
  wanted = (wanted + surf_at(place, churn) + skin.churned) * u_foam.x;
  // Foam thins out into lace, along the lines where the noise crosses 0.
  return smoothstep(0.0, 0.4, wanted * (0.9 + 0.6 * churn.x) - 0.12 - 1.3 * abs(bubbles.x) + 0.15 * bubbles.y) * saturate(wanted * 5.0) * 0.85;
}

void main() {
  Skin skin = skin_here(1.0);
  // On the outline of something that stands in front, a pixel has only that thing's depth to go by.
  float behind = water_behind(gl_FragCoord.xy / frame.size, skin);
  behind = behind < -0.02 * skin.path ? 1.0 : max(behind, 0.0);
  float depth = behind * (abs(skin.ray.y) + 0.08);
  float in_air = max(-dot(skin.ray, skin.normal), 0.02 + skin.roughness * 0.6);
  float reflected = fresnel(in_air, sqrt(1.0 - (1.0 - in_air * in_air) / square(WATER_INDEX))) * saturate(depth * 40.0);
#ifdef LEAN
  vec3 key = frame.key_color * v_sunlit.x;
  Medium air = Medium(v_air.www, v_air.rgb);
#else
  vec3 key = frame.key_color * shadow_hard(v_position + UP * 0.05) * cloud_shade(v_position);
  Medium air = through_air(skin.ray, skin.path);
#endif

  vec3 light = mix(refracted_light(skin, behind), reflected_light(skin), reflected) + key * glitter(skin);
  light += min(lamp_highlights(v_position, skin.normal, sqrt(skin.roughness)) * reflected, 20.0);
  light = mix(light, 0.95 * (key * (0.35 + 0.75 * frame.key.y) + frame.ambient + lamps_on(v_position, UP)), foam_at(skin, depth));
  o_color = finish(seen_through(air, light));
  if (is_hidden(skin, false)) discard;
}
