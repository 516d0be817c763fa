// The scene's small lights, as src/render/lamps.h lays them out.
#include "math.glsl"
#include "water.glsl"

layout(std140) uniform LampGridBlock {
#include "blocks/lamp_grid.glsl"
} the_lamp_grid;

uniform sampler2D u_lamps;
uniform usampler2D u_lamp_lists;

// The GGX highlight (Walter et al. 2007) with Hammon's visibility term, times π.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
  float alpha = max(roughness * roughness, 0.003);
  float facing_light = saturate(dot(normal, to_light));
  float facing_eye = abs(dot(normal, to_eye)) + 1e-4;
  float spread = square(saturate(dot(normal, unit(to_eye + to_light)))) * (alpha * alpha - 1.0) + 1.0;
  return square(alpha / spread) * facing_light * 0.5 / mix(2.0 * facing_light * facing_eye, facing_light + facing_eye, alpha);
}

// What all the lamps make of a white surface. The parts that go unused cost nothing.
struct Lamplight {
  vec3 matte;
  vec3 thin;  // On something that takes light from any side.
  vec3 gloss; // Before Fresnel's share is taken.
};

Lamplight lamplight_at(vec3 position, Immersion point, vec3 normal, float roughness) {
  Lamplight sum = Lamplight(vec3(0), vec3(0), vec3(0));
#ifdef LAMPS
  const float BULB = 0.15;           // m; it keeps the light finite close up.
  const float LEAST_ROUGHNESS = 0.14; // A lamp is no point, so its highlight has a size.
  const float THIN_SHARE = 0.6;
  vec3 cells = the_lamp_grid.cells;
  ivec3 cell = ivec3(floor(position * the_lamp_grid.scale)) & (ivec3(cells) - 1);
  int list = (cell.z * int(cells.y) + cell.y) * int(cells.x) + cell.x;
  int end = int(LIST_ITEM(u_lamp_lists, list + 1).r);
  WaterBody water = water_body(point.water);
  vec3 murk = water.absorption + water.turbidity;
  vec3 to_eye = -unit(position);
  for (int i = int(LIST_ITEM(u_lamp_lists, list).r); i < end; i++) {
    int lamp = 3 * int(LIST_ITEM(u_lamp_lists, i).r);
    vec4 place = LIST_ITEM(u_lamps, lamp), color = LIST_ITEM(u_lamps, lamp + 1), aim = LIST_ITEM(u_lamps, lamp + 2);
    float away = distance(place.xyz, position) + 1e-6;
    vec3 toward = (place.xyz - position) / away;
    float reach = square(saturate(1.0 - square(square(min(away / place.w, 1.0))))) / (away * away + BULB * BULB);
    vec3 light = color.rgb * (reach * smoothstep(color.w, aim.w, -dot(toward, aim.xyz)));
#ifdef WATER
    // The share of the way that is under water.
    float lamp_depth = point.depth + position.y - place.y;
    float wet = point.depth <= FAR_FROM_WATER ? 0.0 : saturate(max(point.depth, lamp_depth) / (abs(point.depth - lamp_depth) + 1e-4));
    light *= exp(-murk * (away * wet));
#endif
    sum.matte += light * saturate(dot(normal, toward));
    sum.thin += light * THIN_SHARE;
    sum.gloss += light * highlight(normal, to_eye, toward, max(roughness, LEAST_ROUGHNESS));
  }
#endif
  return sum;
}
