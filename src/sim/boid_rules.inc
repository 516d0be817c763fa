/* The three rules of flocking, as rates of turn, with a member in each lane. */
#include "sim/boids.h"
#include "sim/lanes.h"

LANES_INLINE Lanes3 load_sums(const float sums[3][BOID_BLOCK + BOID_GROUP], int at) {
  return (Lanes3){lanes_load(sums[0] + at), lanes_load(sums[1] + at), lanes_load(sums[2] + at)};
}

/* Each rule's strength at a weight of 1. */
static const float SEPARATION = 1.5F, ALIGNMENT = 2.5F, COHESION = 2.5F;

LANES_INLINE Lanes3 separation_urge(const BoidRules *rules, const BoidSums *sums, int sums_at) {
  return lanes3_scale(load_sums(sums->push, sums_at),
                      lanes_of(SEPARATION * rules->separation / (rules->spacing + 1e-6F)));
}

/* It urges `toward` − `grip` × the member's own velocity. */
typedef struct Alignment {
  Lanes3 toward;
  Lanes grip;
} Alignment;

LANES_INLINE Alignment alignment_of(const BoidRules *rules, const BoidSums *sums, int sums_at) {
  Lanes seen = lanes_load(sums->seen + sums_at),
        each = ALIGNMENT * rules->alignment / boids_cruise(rules) / lanes_max(seen, lanes_of(1));
  return (Alignment){lanes3_scale(load_sums(sums->velocity, sums_at), each), each * seen};
}

LANES_INLINE Lanes3 cohesion_urge(const Boids *boids, const BoidRules *rules, int at) {
  return lanes3_scale(lanes3_load(&boids->now.field[BOID_PULL_X], at),
                      lanes_of(COHESION * rules->cohesion));
}
