// Where the waters are: within their bounds, under their waves, and across the lens.
#include "frame.glsl"
#include "hulls.glsl"

const int MOST_WATERS = 64;
const float LENS_RADIUS = 0.25; // m
const float FAR_FROM_WATER = -1e3; // As a depth.

struct WaterBody {
#include "blocks/water.glsl"
};

layout(std140) uniform WatersBlock {
#include "blocks/waters.glsl"
} the_waters;

uniform sampler2DArray u_water_heights;

// Which water a point is in or over, and how far under its surface; negative in the air.
struct Immersion {
  int water;
  float depth;
};

WaterBody water_body(int index) {
#ifdef MANY_WATERS
  return the_waters.all[index];
#else
  return the_waters.all[0];
#endif
}

// About how far inside its bounds a place is.
float inside_water(WaterBody water, vec2 place) {
#ifdef POOLS
  vec2 off = abs(place - water.bounds.xy);
  vec2 room = water.bounds.zw - off;
  return water.is_round > 0.0 ? (1.0 - length(off / water.bounds.zw)) * min(water.bounds.z, water.bounds.w) : min(room.x, room.y);
#else
  return 1e15;
#endif
}

// How far along a direction from the eye it comes within the bounds, and how far along it leaves
// them. If it misses them, the first is the greater.
vec2 span_in_bounds(WaterBody water, vec3 direction) {
#ifdef POOLS
  if (water.is_bounded == 0.0) return vec2(0, 1e15);
  vec2 center = water.bounds.xy / water.bounds.zw;
  vec2 along = (direction.xz + 1e-9) / water.bounds.zw;
  vec2 middle = center / along, half_span = 1.0 / abs(along);
  vec2 first = middle - half_span, last = middle + half_span;
  float rate = dot(along, along), nearest = dot(center, along) / rate;
  vec2 miss = center - along * nearest;
  float chord = (1.0 - dot(miss, miss)) / rate;
  return water.is_round > 0.0 ? nearest + vec2(-1, 1) * sign(chord) * sqrt(abs(chord)) : vec2(max(first.x, first.y), min(last.x, last.y));
#else
  return vec2(0, 1e15);
#endif
}

// Where (x, z) is in the water's map of heights, times z.
vec3 place_in_heights(WaterBody water, vec2 place) {
  return vec3(dot(water.map_u, vec3(place, 1)), dot(water.map_v, vec3(place, 1)), dot(water.map_w, vec3(place, 1)));
}

// Under the surface as it is drawn. The map has that wherever the surface is in view. Light that has
// gone far down has come through many waves, so there the level takes over.
float depth_under(WaterBody water, vec3 position) {
  float under_level = water.level - position.y;
  vec3 mapped = place_in_heights(water, position.xz);
  vec2 place = mapped.xy / max(mapped.z, 1e-20);
  float is_mapped = float(mapped.z > 0.0 && max(abs(place.x - 0.5), abs(place.y - 0.5)) < 0.5);
  float lift = textureLod(u_water_heights, vec3(clamp(place, 0.0, 1.0), water.layer), 0.0).r * is_mapped;
  return under_level + lift * (1.0 - smoothstep(water.reach, 3.0 * water.reach + 0.5, under_level));
}

// Of waters that overlap, a point is in the lowest that can cover it, or else over the highest.
// `normal` is that of the face that it is on, toward the eye.
Immersion immersion_at(vec3 position, vec3 normal) {
#if defined(MANY_WATERS)
  int found = -1;
  float best = 1e30;
  for (int i = 0; i < int(the_waters.count); i++) {
    WaterBody water = the_waters.all[i];
    float under_crests = water.level + water.reach - position.y;
    float rank = under_crests > 0.0 ? under_crests : 1e4 - under_crests;
    if (rank < best && inside_water(water, position.xz) >= 0.0) {
      best = rank;
      found = i;
    }
  }
  float depth = depth_under(the_waters.all[max(found, 0)], position);
  return Immersion(max(found, 0), found < 0 || hulls_keep_dry(position, normal) ? FAR_FROM_WATER : depth);
#elif defined(WATER)
  float depth = depth_under(water_body(0), position);
  return Immersion(0, the_waters.count == 0.0 || inside_water(water_body(0), position.xz) < 0.0 || hulls_keep_dry(position, normal) ? FAR_FROM_WATER : depth);
#else
  return Immersion(0, FAR_FROM_WATER);
#endif
}

Immersion immersion_at(vec3 position) { return immersion_at(position, vec3(0)); }

// How far under the surface a unit direction leaves the lens, in the lens's radii.
float lens_depth(vec3 direction) {
  vec2 at = direction.xz;
  return dot(the_waters.lens_water, vec3(1, at)) + dot(the_waters.lens_curve, vec3(at * at, at.x * at.y)) - direction.y;
}

bool is_at_waterline() { return frame.eye_under == 0.5; }

// The water is then the first.
bool looks_through_water(vec3 direction) { return is_at_waterline() ? lens_depth(direction) > 0.0 : frame.eye_under > 0.0; }

// Whether the way from an eye in the air to the point goes through some water.
bool is_behind_water(vec3 position, Immersion point) {
  bool is_behind = point.depth > 0.0;
#ifdef POOLS
  for (int i = 0; i < int(the_waters.count); i++) {
    WaterBody water = water_body(i);
    vec2 span = span_in_bounds(water, position);
    span = vec2(max(span.x, 0.0), span.y);
    is_behind = is_behind || (span.x < span.y && span.y < 1.0 && min(span.x * position.y, span.y * position.y) < water.level);
  }
#endif
  return is_behind;
}
