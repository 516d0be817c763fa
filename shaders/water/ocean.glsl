// The cascades of src/sim/ocean.c, whose functions these are. src/objects/water/ocean_maps.h says what
// their layers hold.
#include "lib/pattern.glsl"
#include "shallows.glsl"

uniform sampler2DArray u_ocean;

#ifdef OCEAN
struct Blend {
  vec2 offset; // Of the first of the two stripes that meet at a place.
  vec2 weights;
};

Blend blend_at(int cascade, vec2 place) {
  vec2 tiles = place * the_ocean.places[cascade].z;
  vec3 at_eye = the_ocean.stripes[cascade].xyz;
  vec2 winds = abs(2.0 * fract(at_eye.yz + vec2(dot(the_ocean.stripe_winds.xy, tiles), dot(the_ocean.stripe_winds.zw, tiles))) - 1.0);
  float number = at_eye.x + dot(the_ocean.stripe_ramp, tiles) + dot(the_ocean.stripe_reaches, winds * winds * (3.0 - 2.0 * winds));
  float share = smoothstep(0.15, 0.85, fract(number));
  return Blend(the_ocean.places[cascade].xy + fract(floor(number) * the_ocean.stripe_step), normalize(vec2(1.0 - share, share)));
}

// A column for each of the two stripes.
mat2x4 read_stripes(int cascade, int layer, Blend blend, vec2 place, float level) {
  vec2 at = blend.offset + place * the_ocean.places[cascade].z;
  return mat2x4(textureLod(u_ocean, vec3(at, layer), level), textureLod(u_ocean, vec3(at + the_ocean.stripe_step, layer), level));
}

// The mipmap whose texels are `size` metres wide.
float level_for(int cascade, float size) { return log2(max(size * the_ocean.places[cascade].w, 1.0)); }

// The sum of the cascades, and how far from the place each was read: the widest, and the other two.
struct Heave {
  float height;
  vec2 widest;
  vec4 shifts;
};

Heave heave_at(vec2 place, Shallows shallows, float cell) {
  Heave heave = Heave(shallows.rise, vec2(0), vec4(0));
  vec2 shift = vec2(0);
  for (int cascade = int(the_ocean.widest); cascade > 0; cascade--) {
    Blend blend = blend_at(cascade, place - shift);
    float kept = shallows.kept[cascade], level = level_for(cascade, cell);
    shift += (read_stripes(cascade, 2 * cascade, blend, place - shift, level) * blend.weights).yz * (kept * the_ocean.waves[cascade].x);
    heave.height += kept * ((read_stripes(cascade, 2 * cascade, blend, place - shift, level) * blend.weights).x + kept * the_ocean.waves[cascade].y);
    if (cascade == 3) heave.widest = shift;
    heave.shifts = cascade == 2 ? shift.xyxy : vec4(heave.shifts.xy, shift);
  }
  heave.height = clamp(heave.height, -the_ocean.reach, the_ocean.reach);
  return heave;
}

// What the cascades and the surf look like at a place.
struct Ruffle {
  vec2 slope;
  float lost;     // The variance of the slopes that were too fine to keep.
  float crest;    // The squeeze, in deviations.
  float whitecap; // Foam that is being made, and foam that has been left.
  float trail;
};

// `chop` is how much of the first cascade to take. Waves under about two of `size` long are lost.
Ruffle ruffle_at(vec2 place, Heave heave, Shallows shallows, float chop, float size) {
  Ruffle ruffle = Ruffle(shallows.slope, 0.0, 0.0, 0.0, 0.0);
  // Small whitecaps come in groups, which also hides their tile.
  float grouped = 1.3 * smoothstep(-0.45, 0.35, pattern_sharp(place + frame.pattern_origin.xz, 64.0).y);
  for (int cascade = 0; cascade <= int(the_ocean.widest); cascade++) {
    vec2 rest = place - (cascade == 3 ? heave.widest : cascade == 2 ? heave.shifts.xy : heave.shifts.zw);
    Blend blend = blend_at(cascade, rest);
    float level = level_for(cascade, size), kept = shallows.kept[cascade] * (cascade == 0 ? chop : 1.0), gone = saturate(0.4 * level - 0.2);
    mat2x4 stripes = read_stripes(cascade, 2 * cascade + 1, blend, rest, level);
    vec3 here = (stripes * blend.weights).xyz * kept;
    ruffle.slope += here.xy * max(1.0 + the_ocean.waves[cascade].x * here.z, 0.4);
    ruffle.lost += the_ocean.waves[cascade].z * kept * kept * gone;
    ruffle.crest += here.z * (cascade == 0 ? 0.35 : cascade == 1 ? 0.8 : 1.0);
    ruffle.trail += dot(vec2(stripes[0].w, stripes[1].w), blend.weights * blend.weights) * kept * kept * (cascade == 1 ? grouped * (1.0 - 0.7 * gone) : 1.0);
  }
  ruffle.crest /= the_ocean.squeeze + 1e-6;
  ruffle.whitecap = saturate(0.75 * (0.8 * ruffle.crest - the_ocean.breaks_at + 0.45)) * saturate(8.0 * the_ocean.whitecaps);
  return ruffle;
}
#endif
