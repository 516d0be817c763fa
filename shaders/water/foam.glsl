// Foam at shores and contacts, on sharp crests, in steep ripples, and in lines of surf.
#include "facet.glsl"
#include "lib/ground.glsl"

uniform vec2 u_foam; // Its amount, and the depth of the surf.

in vec3 v_sunlit;

// Lines of foam that follow the contours of the bed in to the shore. Each has a thick front, and
// trails away behind.
float surf_at(vec2 place, vec2 churn) {
#ifdef SURF
  const float LINES = 2.2;            // Between the surf's depth and the shore.
  const float ARRIVALS = 0.17;        // Lines a second.
  const float RIDING = 0.4;           // How far the lines move with the waves.
  const float RAGGED = 0.45, FRAYED = 0.05; // In lines: by the broad pattern, and by the churn.
  const float FRONT = 0.04;           // Of the way from one line to the next.
  const float CREST = 1.25, TRAIL = 0.2, HAZE = 0.1; // Amounts of foam.
  float ground = VERTEX_OR(v_sunlit.y, ground_under(v_position.xz).x);
  vec2 broken = VERTEX_OR(v_sunlit.zz, pattern(place + vec2(0, 64) * cycle(0.002), 8.0).xy);
  float out_to_sea = (mix(this_water().level, v_position.y, RIDING) - ground) / (u_foam.y + 1e-5);
  float behind_front = fract(LINES * sqrt(max(out_to_sea, 0.0)) + cycle(ARRIVALS) + RAGGED * broken.x + FRAYED * churn.x);
  float line = smoothstep(0.0, FRONT, behind_front) * (TRAIL + CREST * fifth_power(1.0 - behind_front)) * (1.0 - behind_front * behind_front);
  return (line + HAZE) * (1.0 - smoothstep(0.15, 1.0, out_to_sea - 0.5 * broken.y)) * (1.0 - ground_rim(v_position.xz));
#else
  return 0.0;
#endif
}

// The foam where water meets something, which comes and goes with the lapping.
float contact_foam(float depth, vec2 churn) {
  const float SHORE = 0.07;           // m of depth.
  const float LAPS = 0.22;            // In a second.
  const float LAPPING = 0.35;         // The share that comes and goes.
  const float PHASE_BY_CHURN = 5.0, PHASE_BY_DEPTH = 45.0; // Radians; the second for each metre.
  float lap = sin(TAU * cycle(LAPS) + PHASE_BY_CHURN * churn.y + PHASE_BY_DEPTH * depth);
  return (1.0 - smoothstep(0.0, SHORE, depth)) * (1.0 - LAPPING + LAPPING * lap);
}

// Foam thins out into lace, along the lines where the bubbles' pattern crosses 0.
float lace(float wanted, vec2 churn, vec2 bubbles) {
  const float MEAN = 0.9, PATCHINESS = 0.6;
  const float LEAST = 0.12, SOFTNESS = 0.4; // Of what is wanted: where it starts, and over how much.
  const float HOLES = 1.3, MOTTLING = 0.15;
  const float FADE_IN = 5.0, THICKEST = 0.85;
  float thickness = wanted * (MEAN + PATCHINESS * churn.x) - LEAST - HOLES * abs(bubbles.x) + MOTTLING * bubbles.y;
  return smoothstep(0.0, SOFTNESS, thickness) * saturate(wanted * FADE_IN) * THICKEST;
}

// From 0 to 1. `depth` is that of whatever lies just under the surface.
float foam_at(Facet facet, float depth) {
  const float CHURN_SIZE = 1.0, BUBBLE_SIZE = 0.125; // m
  const float CHURN_RATE = 0.008, STIRRING = 0.15;
  const float CHURN_BY_TILT = 3.0, STIRRING_BY_TILT = 0.3; // Where the waves' tilt stands in for the churn.
  const float WHITE_SQUEEZE = 0.5, CLEAR_SQUEEZE = 0.76;
  vec2 place = on_map(v_position);
  vec2 churn = DETAIL_OR(facet.normal.xz * CHURN_BY_TILT, pattern(place + PATTERN_FEATURES * CHURN_SIZE * cycle(CHURN_RATE), CHURN_SIZE).xy);
  vec2 bubbles = DETAIL_OR(pattern(place + facet.normal.xz * STIRRING_BY_TILT, 2.0 * BUBBLE_SIZE), pattern(place + churn * STIRRING, BUBBLE_SIZE)).xy;
  float crest = 1.0 - smoothstep(WHITE_SQUEEZE, CLEAR_SQUEEZE, facet.squeeze);
  return lace((contact_foam(min(depth, facet.room), churn) + crest + surf_at(place, churn) + facet.churned) * u_foam.x, churn, bubbles);
}
