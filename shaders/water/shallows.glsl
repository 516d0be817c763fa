// What a sea bed does to a generated sea: with SURF, shallows_at in src/sim/ocean.c.
#include "breaker.glsl"
#include "lib/ground.glsl"
#include "lib/math.glsl"
#include "this_water.glsl"

#ifdef OCEAN
layout(std140) uniform OceanBlock {
#include "blocks/ocean.glsl"
} the_ocean;

struct Shallows {
  vec4 kept;    // Of each cascade. The first is the chop's.
  float rise;
  vec2 slope;
  float foam;   // Over 1 in a breaker's roller.
  float lip;    // From 0 to 1 where a wave is about to break, and is thin.
  vec2 carried; // How far the water has been swept in.
  vec2 way;     // The rest is of the highest wave here.
  float height;
  float behind; // The share of a period since its crest.
  float breaking;
  float wavelength;
  float depth;
};

#ifdef SURF
// White water covers a wave's face from the crest down as it breaks, and is left behind to thin.
float breaker_foam(Breaker breaker, float period) {
  const float ROLLER = 1.5, WAKE = 0.8, LEFT = 0.3; // Amounts.
  const float WAKE_LIFE = 2.4, LEFT_LIFE = 14.0;    // Seconds.
  float broken = smoothstep(0.88, 1.08, breaker.breaking), since = breaker.behind * period;
  float down = (1.0 - breaker.behind) / breaker.face, covered = mix(0.1, 0.8, smoothstep(0.9, 1.5, breaker.breaking));
  float front = ROLLER * (1.0 - smoothstep(0.6 * covered, covered + 0.1, down));
  float back = (ROLLER - WAKE) * exp(-since * 2.0) + WAKE * exp(-since / WAKE_LIFE);
  float left = LEFT * smoothstep(0.85, 1.35, breaker.usually) * exp(-since / LEFT_LIFE);
  return max(broken * max(front, back) * (1.0 - 0.45 * breaker.ashore), left) * smoothstep(0.01, 0.2, breaker.height + breaker.swash);
}
#endif

Shallows shallows_at(vec2 place, float cell) {
  Shallows shallows = Shallows(vec4(1), 0.0, vec2(0), 0.0, 0.0, vec2(0), vec2(0), 0.0, 0.0, 0.0, 0.0, 1e3);
#ifdef SURF
  vec3 ground = ground_at(place);
  float depth = mix(this_water().level - ground.x, 1e3, square(ground_rim(place)));
  vec4 variances = vec4(0, the_ocean.stripes[1].w, the_ocean.stripes[2].w, the_ocean.stripes[3].w);
  vec4 kept = smoothstep(0.35, 1.3, depth * vec4(1, the_ocean.waves[1].w, the_ocean.waves[2].w, the_ocean.waves[3].w));
  float incoming = sqrt(8.0 * dot(1.0 - kept * kept, variances)), shelter = 0.0, sill = 0.0, swash = 0.0;
  float steepness = length(ground.yz);
  for (int train = 0; train < int(the_surf.count); train++) {
    float weight = the_surf.trains[train].x, share = the_surf.trains[train].w, omega = the_surf.trains[train].y;
    Shoal shoal = shoal_at(train, place);
    Breaker breaker = breaker_at(train, shoal, place, depth, incoming, cell);
    float k = length(shoal.k) + 1e-6;
    shelter += share * shoal.shelter;
    sill += share * shoal.sill;
    swash += share * breaker.swash;
    shallows.rise += weight * breaker.rise;
    shallows.slope += weight * breaker.slope;
    shallows.foam += share * breaker_foam(breaker, TAU / omega);
    shallows.lip += share * smoothstep(0.35, 0.9, breaker.breaking) * (1.0 - breaker.ashore) * saturate(0.15 + breaker.rise / (breaker.height + 1e-3));
    shallows.carried += shoal.k * (share * min(0.25 * breaker.height / (max(depth, 0.0) + breaker.height + 0.1), 0.15) / (k * k) * sin(PI * sqrt(breaker.behind)) * 4.0);
    // Without this, foam would be drawn out down a steep face.
    shallows.carried += shoal.k * (weight * breaker.rise / k);
    // A cliff throws the wave back as white water.
    float thrown = smoothstep(0.3, 0.9, steepness) * exp(-max(depth, 0.0) / (steepness * 2.2 * the_surf.incoming * shoal.shelter + 1e-3));
    shallows.foam += share * thrown * smoothstep(0.1, 0.6, the_surf.incoming) * (0.35 + 0.9 * smoothstep(0.0, 0.04, breaker.behind) * square(1.0 - breaker.behind));
    if (weight * breaker.height < shallows.height) continue;
    shallows.way = shoal.k / k;
    shallows.height = weight * breaker.height;
    shallows.behind = breaker.behind;
    shallows.breaking = breaker.breaking;
    shallows.wavelength = TAU / k;
  }
  // What runs up a shore is a thin sheet on it.
  float thinning = 0.6 * (1.0 - smoothstep(-0.3, 0.3, depth / (swash + 1e-6))) * float(shallows.rise + depth > 0.0);
  shallows.rise -= thinning * (shallows.rise + depth);
  shallows.slope = mix(shallows.slope, ground.yz, thinning);
  shallows.kept = kept * (min(shelter, 1.0) * saturate(sill / (4.0 * the_ocean.deviation + 1e-6)));
  shallows.depth = depth;
  shallows.kept.x = smoothstep(0.0, the_ocean.chop_depth, depth + shallows.rise);
#endif
  return shallows;
}
#endif
