/* For the diagram of one member. */
#define LANES 1
#define LANES_TARGET
#include "sim/boid_rules.inc"

void boids_explain(const Boids *boids, const BoidRules *rules, int index, Vec3 urges[BOID_RULES]) {
  BoidSums sums = {0};
  kernels_baseline()->sense(boids, rules, index, index + 1, &sums);
  Alignment alignment = alignment_of(rules, &sums, 0);
  const Lanes3 each[BOID_RULES] = {separation_urge(rules, &sums, 0),
                                   lanes3_step(alignment.toward,
                                               lanes3_load(&boids->before.field[BOID_VX], index),
                                               -alignment.grip),
                                   cohesion_urge(boids, rules, index)};
  for (int rule = 0; rule < BOID_RULES; rule++)
    urges[rule] = (Vec3){each[rule].x[0], each[rule].y[0], each[rule].z[0]};
}
