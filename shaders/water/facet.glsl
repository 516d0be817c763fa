// What both sides of the surface share.
#include "lib/lit.glsl"
#include "optics.glsl"
#include "waves.glsl"

uniform float u_detail;

in vec2 v_rest;
in vec3 v_position;
in vec4 v_sea;
in vec3 v_sky;

struct Facet {
  vec3 ray; // From the eye.
  float path;
  vec3 normal;
  float roughness; // The deviation of the slopes that are smaller than a pixel.
  float squeeze;   // The surface's area over its area at rest, which is small on a sharp crest.
  float room;      // To the water's bounds.
  float pixel;     // The mean size of a pixel on the surface.
  float churned;   // By steep ripples, from 0 to 1.
  float pocked;    // Whitened by raindrops, likewise.
};

// Two scrolling bump maps, the first pushing the second's coordinates about. Wind ruffles the water
// in patches, and leaves it sleek between them.
vec2 fine_slope(vec2 place) {
  vec2 first = pattern(place + vec2(8, 0) * cycle(0.021) + vec2(0, 8) * cycle(0.013), 1.0).zw;
  vec2 second = pattern(place.yx + first * 0.25 - vec2(4, 0) * cycle(0.05) + vec2(0, 4) * cycle(0.031), 0.5).wz;
  float ruffled = DETAIL_OR(0.5, smoothstep(-0.4, 0.5, pattern(place + vec2(128, 0) * cycle(0.003), 16.0).y));
  return (first * 0.1 + second * 0.09) * u_detail * (0.35 + ruffled);
}

// `bumpiness` scales the fine bumps.
Facet facet_here(float bumpiness) {
  vec2 spans = vec2(length(dFdx(v_rest)), length(dFdy(v_rest)));
  float footprint = max(spans.x, spans.y);
  float pixel = sqrt(spans.x * spans.y);
  vec2 place = v_rest + frame.pattern_origin.xz;
  float cell = 0.25 * (footprint + pixel);
  Patch sea = with_ripples(VERTEX_OR(Patch(v_position, vec3(1, v_sea.x, 0), vec3(0, v_sea.y, 1), vec3(0), vec3(0), vec3(0), v_sea.z, 0.0, 0.0), waves_at(v_rest, cell)), cell);
  vec3 area = cross(sea.dv, sea.du);
  vec3 normal = normalize(area);
  float squeeze = VERTEX_OR(v_sea.w, area.y);
  // From afar a sum of a few waves looks woven. There, noise takes over part of their slope.
  float far = smoothstep(0.01, 0.08, pixel) * min(u_detail, 1.0);
  vec4 chop = pattern(place + vec2(32, 0) * cycle(0.02), 4.0);
  normal.xz = normal.xz * (1.0 - far * (0.45 + 0.8 * chop.y)) + chop.zw * (0.2 * far * min(u_detail, 1.5));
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
  return Facet(v_position / path, path, normalize(normal), sqrt(sea.lost + 0.0006 * u_detail * u_detail * saturate(footprint * 4.0)), squeeze,
              inside_water(this_water(), v_position.xz), pixel, smoothstep(0.3, 0.9, sea.ripple) + sea.wake, pocked);
}

// At a waterline each side draws its own part of the picture, and neither what is inside the lens, nor
// the back of a crest that the lens is in.
bool is_hidden(Facet facet, bool from_below) {
  return facet.room < 0.0 || hulls_keep_dry(v_position, false) || (is_at_waterline() && u_water == 0.0 && (looks_through_water(facet.ray) != from_below || facet.path < 0.8 * LENS_RADIUS || (!from_below && !gl_FrontFacing)));
}

vec3 sky_seen(vec3 direction) { return VERTEX_OR(v_sky, sky_light(direction)); }
