// The surface from the air. It reflects the scene (MIRROR), an author's cube map (CUBE) or flat image
// (IMAGE), or with none of those only the sky.
#include "facet.glsl"
#include "foam.glsl"

#ifdef CUBE
uniform samplerCube u_reflection;
#else
uniform sampler2D u_reflection;
#endif

in vec4 v_air;

// The surface's tilt along the screen's two axes.
vec2 screen_tilt(vec3 normal) {
  vec2 right = normalize(frame.right).xz;
  return vec2(dot(normal.xz, right), dot(normal.xz, vec2(right.y, -right.x)));
}

float storminess() {
#ifdef OCEAN
  return the_ocean.whitecaps;
#else
  return 0.0;
#endif
}

// Rough water blurs the clouds into their mean.
vec3 sky_mirrored(Facet facet, vec3 direction) {
  return VERTEX_OR(v_sky, sky_light(direction, smoothstep(0.04, 0.2, facet.roughness)));
}

vec3 reflected_light(Facet facet) {
  vec3 mirrored = reflect(facet.ray, facet.normal);
  // A rough surface shows mostly the faces that tilt toward the eye, and they reflect higher sky.
  mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + facet.roughness * 0.7, mirrored.z));
  float daylight = luminance(open_daylight());
#if defined(CUBE)
  return texture(u_reflection, mirrored).rgb * daylight;
#elif defined(IMAGE)
  // The image hangs upside down from the horizon, and the bumps push its coordinates about.
  vec2 place = vec2(gl_FragCoord.x / frame.size.x, 1.0 + 1.5 * facet.ray.y) + screen_tilt(facet.normal) * vec2(0.5, 2);
  return texture(u_reflection, clamp(place, 0.01, 0.99)).rgb * daylight;
#elif defined(MIRROR)
  // Tilt swings a glancing reflection far up and down, and hardly at all from side to side.
  vec4 level = frame.view_projection * vec4(v_position.x, min(this_water().level, -0.1), v_position.z, 1);
  vec2 swing = screen_tilt(facet.normal) * vec2(0.08 + 0.4 * abs(facet.ray.y), min(0.1 + 2.5 * abs(facet.ray.y), 0.4));
  vec2 place = level.xy / level.w * 0.5 + 0.5 + swing / vec2(length(frame.right), length(frame.up)) * 0.5;
  vec2 smear = vec2(0, 0.8 / frame.size.y + 0.05 * facet.roughness);
  vec4 scene = DETAIL_OR(textureLod(u_reflection, place, 0.0), 0.5 * (textureLod(u_reflection, place + smear, 0.0) + textureLod(u_reflection, place - smear, 0.0)));
  // Steep waves scatter what stands on them beyond recognition.
  scene *= 1.0 - 0.85 * storminess();
  return scene.rgb + sky_mirrored(facet, mirrored) * (1.0 - scene.a);
#else
  return sky_mirrored(facet, mirrored);
#endif
}

// It has come through `air` already, but for the air's own glow.
vec3 refracted_light(Facet facet, Medium air, float behind) {
  const float BENDING = 0.3, DEEPEST_BENT = 3.0; // The second is in metres.
  vec2 place = gl_FragCoord.xy / frame.size;
  vec2 bent = place - screen_tilt(facet.normal) * (BENDING * clamp(behind, 0.0, DEEPEST_BENT) / (facet.path + 1.0));
  // What stands in front of the water must not be dragged into it.
  float beyond = distance_behind(bent, facet.ray, facet.path);
  if (beyond > 0.0) place = bent;
  WaterBody water = this_water();
  // A pool's far wall reflects a ray on down, so no ray crosses less water than about the pool's width.
  float to_leave = max(span_in_bounds(water, facet.ray).y - facet.path, 2.0 * min(water.bounds.z, water.bounds.w));
  float crossed = min(beyond > 0.0 ? beyond : behind, to_leave);
  // The last film at a shore is let off the spreading, to hide the edge.
  Medium within = through_water(water, bent_into_water(facet.ray), crossed);
  vec3 light = light_from_behind(place, air, within, saturate(behind * 2.0));
  // Behind a wave's face lies a far bed, which was lit as if it were seen through the air most of the way.
  float is_face = smoothstep(0.03, 0.15, dot(v_sea.xy, facet.ray.xz) - abs(facet.ray.y)) * smoothstep(20.0, 60.0, crossed);
  return mix(light, within.glow * air.clear / square(WATER_INDEX), is_face);
}

// The sun in facets too small to draw would average to a smooth blaze. Random facets a few pixels
// wide, with the same spread of slopes, break it into sparks.
float glitter(Facet facet) {
  const float FACET_PIXELS = 5.0;
  const float FACET_ROUGHNESS = 0.085;
  float octave = log2(FACET_PIXELS * facet.pixel + 0.02);
  float size = exp2(floor(octave));
  vec2 place = on_map(v_position);
  vec2 churn = vec2(PATTERN_FEATURES * cycle(0.07), 0);
  vec2 finer = pattern_sharp(place / size + churn, 1.0).zw;
  vec2 spark = DETAIL_OR(finer * 0.8, mix(finer, pattern_sharp(place / (2.0 * size) + churn, 1.0).zw, fract(octave)));
  vec3 normal = normalize(facet.normal + vec3(spark.x, 0, spark.y) * (2.5 * facet.roughness + 0.2 * min(u_detail, 1.0)));
  float reflected = mix(0.02, 1.0, fifth_power(1.0 - saturate(dot(-facet.ray, unit(the_sky.key - facet.ray)))));
  // Cutting off the highlight's long tail keeps the water dark between sparks.
  return clamp(highlight(normal, -facet.ray, the_sky.key, FACET_ROUGHNESS) * reflected - 0.5, 0.0, 14.0);
}

// Light that has come through a crest, or back up from the bubbles under foam. It is greener than the
// depths, having crossed less water.
vec3 inner_glow(Facet facet, Foam foam, vec3 key) {
  const vec3 GREENER = vec3(1.5, 1.1, 0.9);
  vec3 tint = this_water().color / (open_daylight() + 1e-6);
  float against = square(saturate(0.45 + 0.55 * dot(unit(facet.ray * vec3(1, 0, 1)), the_sky.key)));
  float facing = saturate(0.25 - 2.2 * dot(facet.normal.xz, facet.ray.xz)) * (1.0 - smoothstep(0.25, 0.75, -facet.ray.y));
  return tint * GREENER * (key * (0.08 + 0.5 * against) + 0.9 * the_sky.ambient) * (square(facet.thin) * facing) +
         mix(tint, vec3(1), 0.12) * open_daylight() * (0.16 * saturate(1.3 * foam.amount));
}

// Light wraps round foam, which lets some of it through. Thin foam takes the water's color.
vec3 foam_light(Foam foam, vec3 key, vec3 lamps) {
  vec3 color = mix(vec3(0.5, 0.66, 0.72), vec3(0.78, 0.8, 0.8), foam.cover * foam.open);
  return color * (key * (0.05 + 0.2 * the_sky.key.y + 0.8 * saturate(0.8 * dot(foam.normal, the_sky.key) + 0.2)) * foam.open +
                  the_sky.ambient * ((0.95 + 0.45 * foam.normal.y) * (0.3 + 0.7 * foam.open)) + lamps);
}

void main() {
  const float OCCLUDABLE = 0.7;
  Facet facet = facet_here(1.0);
  // On the outline of something that stands in front, a pixel has only that thing's depth to go by.
  float behind = distance_behind(gl_FragCoord.xy / frame.size, facet.ray, facet.path);
  // From far off, a part of a pixel is metres of depth, which must not make a lagoon into a shore.
  behind += frame.depth_doubt * fwidth(facet.path);
  behind = behind < -0.02 * facet.path ? 1.0 : max(behind, 0.0);
  float depth = behind * (abs(facet.ray.y) + 0.08);
  float reflected = fresnel(max(-dot(facet.ray, facet.normal), 0.02 + facet.roughness * (0.6 + 0.7 * storminess()))) * saturate(depth * (40.0 + 1500.0 * u_foam.z));
  vec3 key = the_sky.key_color * VERTEX_OR(v_sunlit.x, shadow_hard(v_position + UP * 0.05) * cloud_shade(v_position));
  Medium air = VERTEX_OR(Medium(v_air.www, v_air.rgb), through_air(facet.ray, facet.path));
#ifdef MANY_WATERS
  if (frame.eye_under > 0.0 && u_water > 0.0) air = medium_to(v_position, Immersion(0, FAR_FROM_WATER));
#endif

  Lamplight lamps = lamplight_at(v_position, Immersion(int(u_water), 0.0), facet.normal, sqrt(facet.roughness));
  Foam foam = foam_at(facet, depth);
  float covered = max(foam.cover, 0.5 * facet.pocked);
  vec3 shine = reflected_light(facet) * reflected + key * glitter(facet) + min(lamps.gloss * reflected, 20.0) + inner_glow(facet, foam, key) * ((1.0 - reflected) * saturate(2.0 * depth));
  vec3 light = refracted_light(facet, air, behind) * ((1.0 - reflected) * (1.0 - covered)) + seen_through(air, mix(shine, foam_light(foam, key, lamps.matte), covered));
  write_pixel(light, false, normalize(vec3(-v_sea.x, 1, -v_sea.y)), OCCLUDABLE * square(luminance(air.clear)));
  write_far_depth();
  if (is_hidden(facet, false)) discard;
}
