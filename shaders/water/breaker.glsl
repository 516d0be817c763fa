// The surf of src/sim/surf.c, whose functions these are, with the slopes and the foam that a picture needs.
#include "lib/frame.glsl"
#include "lib/math.glsl"

#if defined(OCEAN) && defined(SURF) || defined(WASHED)
layout(std140) uniform SurfBlock {
#include "blocks/surf.glsl"
} the_surf;

uniform sampler2DArray u_shoals;

const float GRAVITY = 9.81, BREAKING = 0.78, SWASH = 0.3;

int stronger_train() { return int(the_surf.trains[0].w < 0.5); }

struct Shoal {
  float phase;
  float shelter;
  float sill;
  float growth;
  vec2 k;
};

// From the pages of src/objects/water/surf_maps.c. Where there are none, the bed does nothing to the waves.
Shoal shoal_at(int train, vec2 place) {
  const float PAGE_CELLS = 31.0, COARSENESS = 16.0;
  vec3 table = the_surf.tables[train].xyz;
  vec2 wanted = table.xy + place * table.z, in_table = clamp(wanted, 0.0, the_surf.side - 0.001);
  vec4 page = texelFetch(u_shoals, ivec3(in_table, train), 0);
  float cells = page.z < 0.0 ? PAGE_CELLS / COARSENESS : PAGE_CELLS;
  vec2 at = page.xy + min(fract(in_table) * cells, cells - 1e-4), share = fract(at);
  ivec3 corner = ivec3(at, abs(page.z));
  vec4 a = texelFetch(u_shoals, corner, 0), b = texelFetch(u_shoals, corner + ivec3(1, 0, 0), 0);
  vec4 c = texelFetch(u_shoals, corner + ivec3(0, 1, 0), 0), d = texelFetch(u_shoals, corner + ivec3(1, 1, 0), 0);
  vec4 upper = mix(a, b, share.x), lower = mix(c, d, share.x), found = mix(upper, lower, share.y);
  found.yzw = mix(found.yzw, vec3(1, 100, 0), saturate(0.2 * distance(wanted, in_table)));
  if (page.z == 0.0) return Shoal(0.0, 1.0, 100.0, 0.0, vec2(1, 0));
  return Shoal(page.w + found.x, found.y, found.z + the_surf.trains[train].z, found.w, cells * table.z * vec2(mix(b.x - a.x, d.x - c.x, share.y), lower.x - upper.x));
}

// Of the train itself, and of the two cycles that make its sets.
vec3 train_angles(int train, float phase, vec2 place) {
  vec4 at = vec4(phase, place, 1);
  return vec3(dot(the_surf.cycles[3 * train], at), dot(the_surf.cycles[3 * train + 1], at), dot(the_surf.cycles[3 * train + 2], at));
}

float sets_of(vec3 angles) { return (1.0 + 0.38 * sin(angles.y) + 0.22 * sin(angles.z)) / 1.047; }

// The share of a period since the last crest.
float behind_of(vec3 angles) { return fract(-(angles.x + 0.15 * sin(angles.z)) / TAU); }

// How far a wave of the usual height runs up a shore.
float usual_swash(Shoal shoal, float incoming) {
  float swash = SWASH * incoming * shoal.shelter * min(shoal.growth, 1.0);
  return swash * smoothstep(-2.0, -1.0, shoal.sill / (swash + 1e-6));
}

struct Breaker {
  float height;   // Of the wave.
  float rise;     // Of the surface.
  vec2 slope;
  float behind;
  float face;     // The share of a period that its front takes.
  float breaking; // 1 where it breaks, and more inshore of that.
  float usually;  // The same for a wave of the usual height.
  float swash;
  float ashore;
};

// `cell` is the spacing of the samples, which no face may be narrower than.
Breaker breaker_at(int train, Shoal shoal, vec2 place, float depth, float incoming, float cell) {
  vec3 angles = train_angles(train, shoal.phase, place);
  float sets = sets_of(angles), swash = usual_swash(shoal, incoming) * sets;
  float unbroken = incoming * shoal.shelter * shoal.growth * sets;
  float room = BREAKING * max(min(depth, shoal.sill), 0.0), excess = unbroken / (room + 1e-6);
  float height = min(unbroken, max(room * mix(1.0, 0.7, smoothstep(1.0, 1.8, excess)), swash));

  float breaking = excess * smoothstep(0.5, 0.9, max(shoal.sill, 0.01) / max(depth, 0.01));
  float ashore = 1.0 - smoothstep(0.0, 1.5, depth / (swash + 1e-6));
  float peaked = smoothstep(0.2, 0.9, breaking) * (1.0 - ashore);
  float k = the_surf.trains[train].y * inversesqrt(GRAVITY * max(depth, 0.4));
  float face = mix(0.5, clamp(k * max(2.2 * height + 0.4, 4.5 * cell) / TAU, 0.03 + 0.15 * ashore, 0.5), smoothstep(0.25, 0.95, breaking));
  float behind = behind_of(angles);
  float up = max(1.0 - behind / (1.0 - face), 1.0 - (1.0 - behind) / face), rounded = up * up * (3.0 - 2.0 * up);
  float shown = height * (1.0 - smoothstep(0.8, 2.0, cell * k));
  float rate = 6.0 * up * (1.0 - up) * mix(1.0, 3.0 * rounded * rounded, peaked) / (behind < 1.0 - face ? 1.0 - face : -face);
  return Breaker(height, shown * (mix(rounded, cube(rounded), peaked) - mix(mix(0.5, 0.307, peaked), 0.15, ashore)), shoal.k * (shown * rate / TAU), behind, face,
                 breaking, breaking / sets, swash, ashore);
}
#endif
