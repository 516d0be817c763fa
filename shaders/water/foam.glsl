// How much foam a place has, and what that looks like.
#include "facet.glsl"
#include "lib/ground.glsl"

uniform vec3 u_foam; // Its amount, the depth of the lines at a shore, and how lively the water is.

in vec3 v_sunlit;

// Where waves are too small to break, lines of foam follow the contours of the bed in to the shore.
// Each has a thick front, and trails away behind.
float shore_lines(vec2 place, vec2 churn) {
#if defined(SURF) && !defined(FROM_BELOW)
  const float LINES = 2.2;            // Between their depth and the shore.
  const float ARRIVALS = 0.17;        // Lines a second.
  const float RIDING = 0.4;           // How far the lines move with the waves.
  const float RAGGED = 0.45, FRAYED = 0.05; // In lines: by the broad pattern, and by the churn.
  const float FRONT = 0.04;           // Of the way from one line to the next.
  const float CREST = 0.9, TRAIL = 0.2, HAZE = 0.06; // Amounts of foam.
  float ground = VERTEX_OR(v_sunlit.y, ground_under(v_position.xz).x);
  vec2 broken = VERTEX_OR(v_sunlit.zz, pattern(place + vec2(0, 64) * cycle(0.002), 8.0).xy);
  float out_to_sea = (mix(this_water().level, v_position.y, RIDING) - ground) / (u_foam.y + 1e-5);
  float behind_front = fract(LINES * sqrt(max(out_to_sea, 0.0)) + cycle(ARRIVALS) + RAGGED * broken.x + FRAYED * churn.x);
  float line = smoothstep(0.0, FRONT, behind_front) * (TRAIL + CREST * fifth_power(1.0 - behind_front)) * (1.0 - behind_front * behind_front);
  float amount = (line + HAZE) * (1.0 - smoothstep(0.15, 1.0, out_to_sea - 0.5 * broken.y)) * (1.0 - ground_rim(v_position.xz));
#ifdef OCEAN
  amount *= 1.0 - smoothstep(0.3, 0.9, the_surf.incoming / (u_foam.y + 1e-5));
#endif
  return amount;
#else
  return 0.0;
#endif
}

// The foam where lively water meets something. It is thickest at the very edge.
float contact_foam(float depth, float dashing, vec2 churn) {
  const float SHORE = 0.07; // m of depth.
  const float LAPS = 0.22;  // In a second.
  const float LAPPING = 0.3, PHASE_BY_CHURN = 3.0;
  float width = (SHORE + 0.3 * min(dashing, 1.5)) * (1.0 + LAPPING * sin(TAU * cycle(LAPS) + PHASE_BY_CHURN * churn.y));
  return square(saturate(1.0 - depth / width)) * u_foam.z;
}

// Old foam, which the wind has drawn out into lines along its way.
float streaks_at(vec2 rest) {
#ifdef OCEAN
  const vec2 STRETCH = vec2(0.0625, 1);
  vec2 lines;
  for (int i = 0; i < 2; i++) {
    vec4 streak = the_ocean.streaks[i];
    vec2 noise = pattern((streak.zw + vec2(dot(rest, streak.xy), dot(rest, vec2(-streak.y, streak.x)))) * STRETCH, 8.0).xy;
    lines[i] = square(saturate(1.0 - 4.0 * abs(noise.x - 0.25))) * smoothstep(-0.5, 0.3, noise.y);
  }
  return mix(lines.x, lines.y, the_ocean.streak_share) * 0.55 * smoothstep(0.3, 0.9, the_ocean.whitecaps);
#else
  return 0.0;
#endif
}

struct Foam {
  float cover;   // From 0 to 1.
  float amount;  // Over 1 where it is heaped up.
  vec3 normal;
  float open;    // Less than 1 in its creases.
};

vec4 lace_at(vec2 place, float side) { return texture(u_ocean, vec3(place / side, 0), -0.7); }

// `depth` is that of whatever lies just under the surface.
Foam foam_at(Facet facet, float depth) {
  const float CHURN_SIZE = 1.0, CHURN_RATE = 0.008, STIRRING = 0.2;
  const float CHURN_BY_TILT = 3.0; // Where the waves' tilt stands in for the churn.
  vec2 place = facet.rest + frame.pattern_origin.xz;
  vec2 churn = DETAIL_OR(facet.normal.xz * CHURN_BY_TILT, pattern(place + PATTERN_FEATURES * CHURN_SIZE * cycle(CHURN_RATE), CHURN_SIZE).xy);
  float lingering = facet.lingering + DETAIL_OR(0.0, streaks_at(facet.rest) * facet.open * (1.0 - smoothstep(0.15, 0.9, facet.pixel)));
  float amount = (contact_foam(min(depth, facet.room), facet.dashing, churn) + shore_lines(place, churn) + max(facet.churned, lingering)) * u_foam.x;

  // Nets of three sizes, which open into holes as the foam thins.
  vec4 middling = lace_at(place + churn * STIRRING, 4.0);
  vec4 broad = lace_at(place.yx + churn * (2.0 * STIRRING), 16.0);
  vec4 fine = DETAIL_OR(vec4(0.5, 0.3, 0, 0), lace_at(place + churn * (0.3 * STIRRING), 1.0));
  float needed = dot(vec3(broad.x, middling.x, fine.x), vec3(0.3, 0.55, 0.3)) - 0.25 * churn.x - 0.05;
  float blur = 0.07 + 0.4 * smoothstep(0.03, 0.6, facet.pixel), thickness = mix(amount, sqrt(amount), 0.55) - needed;
  float cover = smoothstep(-blur, blur, thickness) * mix(0.3, 1.0, saturate(0.9 * thickness + 0.35 * amount - 0.3 * fine.x + 0.1)) * saturate(6.0 * amount);
  float heaped = smoothstep(0.6, 1.4, amount);
  vec2 billows = 0.7 * broad.wz + 0.7 * middling.zw + 0.5 * fine.zw;
  return Foam(cover, amount, normalize(facet.normal - vec3(billows.x, 0, billows.y) * (0.25 + 0.75 * heaped)),
              1.0 - (0.25 + 0.45 * heaped) * saturate(0.5 * broad.y + 0.7 * middling.y + 0.7 * fine.y - 0.15));
}
