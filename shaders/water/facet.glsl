// What both sides of the surface share.
#include "lib/lit.glsl"
#include "optics.glsl"
#include "skin.glsl"

uniform float u_detail;

in vec2 v_rest;
in vec3 v_position;
in vec4 v_sea;
in vec4 v_foam;
in vec2 v_widest;
in vec4 v_shifts;
in vec3 v_sky;

struct Facet {
  vec3 ray; // From the eye.
  float path;
  vec3 normal;
  float roughness; // The deviation of the slopes that are smaller than a pixel.
  vec2 rest;       // Where its water came from, which patterns go by.
  float room;      // To the water's bounds.
  float pixel;     // The mean size of a pixel on the surface.
  float pocked;    // Whitened by raindrops, from 0 to 1.
  float thin;      // These five are as in a Skin, with what ripples add.
  float churned;
  float lingering;
  float open;
  float dashing;
};

// Two scrolling bump maps, the first pushing the second's coordinates about. Wind ruffles the water
// in patches, and leaves it sleek between them.
vec2 fine_slope(vec2 place) {
  vec2 first = pattern(place + vec2(8, 0) * cycle(0.021) + vec2(0, 8) * cycle(0.013), 1.0).zw;
  vec2 second = pattern(place.yx + first * 0.25 - vec2(4, 0) * cycle(0.05) + vec2(0, 4) * cycle(0.031), 0.5).wz;
  float ruffled = DETAIL_OR(0.5, smoothstep(-0.4, 0.5, pattern(place + vec2(128, 0) * cycle(0.003), 16.0).y));
  return (first * 0.1 + second * 0.09) * u_detail * (0.35 + ruffled);
}

Skin skin_here(float cell) {
#ifdef OCEAN
  return skin_at(v_rest, v_position, Heave(0.0, v_widest, v_shifts), shallows_at(v_position.xz, cell), cell);
#else
  return skin_at(v_rest, cell);
#endif
}

// `bumpiness` scales the fine bumps.
Facet facet_here(float bumpiness) {
  vec2 spans = vec2(length(dFdx(v_rest)), length(dFdy(v_rest)));
  float footprint = max(spans.x, spans.y);
  float pixel = sqrt(spans.x * spans.y);
  float cell = 0.25 * (footprint + pixel);
  Skin skin = VERTEX_OR(Skin(v_sea.xy, v_sea.z, v_sea.w, v_foam.x, v_foam.y, v_foam.zw, 0.0, 0.0), skin_here(cell));
  vec2 rest = v_rest - skin.carried, place = rest + frame.pattern_origin.xz;
  Patch sea = with_ripples(Patch(v_position, vec3(1, skin.slope.x, 0), vec3(0, skin.slope.y, 1), vec3(0), vec3(0), vec3(0), skin.lost, 0.0, 0.0), cell);
  vec3 normal = normalize(cross(sea.dv, sea.du));
#ifndef OCEAN
  // From afar a sum of a few waves looks woven. There, noise takes over part of their slope.
  float far = smoothstep(0.01, 0.08, pixel) * min(u_detail, 1.0);
  vec4 chop = pattern(place + vec2(32, 0) * cycle(0.02), 4.0);
  normal.xz = normal.xz * (1.0 - far * (0.45 + 0.8 * chop.y)) + chop.zw * (0.2 * far * min(u_detail, 1.5));
#endif
  normal.xz -= fine_slope(place) * bumpiness;
  float pocked = 0.0;
#ifdef RAIN
  // Rings that are too small to show make the water dull and grainy.
  const float RINGS_VARIANCE = 0.008, SHIMMER = 0.06, SHIMMER_HERTZ = 12.0;
  float heaviness = rain_at(v_position).x;
  vec3 rings = rain_rings(on_map(v_position), heaviness, pixel);
  normal.xz -= rings.xy;
  float dulled = min(heaviness, 2.0) * smoothstep(0.01, 0.06, pixel);
  sea.lost += RINGS_VARIANCE * dulled;
  normal.xz += (random2(uint(gl_FragCoord.x) / 2u + 4099u * uint(gl_FragCoord.y) + scramble(uint(frame.clock * SHIMMER_HERTZ))) - 0.5) * (SHIMMER * dulled);
  pocked = saturate(rings.z);
#endif
  float path = length(v_position);
  return Facet(v_position / path, path, normalize(normal), sqrt(sea.lost + 0.0006 * u_detail * u_detail * saturate(footprint * 4.0)), rest,
              inside_water(this_water(), v_position.xz), pixel, pocked, skin.thin, skin.churned + 0.7 * smoothstep(0.3, 0.9, sea.ripple), skin.lingering + sea.wake, skin.open, skin.dashing);
}

// At a waterline each side draws its own part of the picture, and neither what is inside the lens, nor
// the back of a crest that the lens is in.
bool is_hidden(Facet facet, bool from_below) {
  return facet.room < 0.0 || hulls_keep_dry(v_position, vec3(0)) || (is_at_waterline() && u_water == 0.0 && (looks_through_water(facet.ray) != from_below || facet.path < 0.8 * LENS_RADIUS || (!from_below && !gl_FrontFacing)));
}
