/* One lane: the reference that the wider builds are tested against. */
#define LANES 1
#define LANES_TARGET
#include "sim/kernel_set.inc"

const Kernels *kernels_scalar(void) { return &KERNELS; }

void boids_explain(const Boids *boids, const BoidRules *rules, int index, Vec3 urges[BOID_RULES]) {
  BoidSums sums = {0};
  sense(boids, rules, index, index + 1, &sums);
  for (int rule = 0; rule < BOID_RULES; rule++) {
    BoidRules alone = *rules;
    alone.separation = rule == 0 ? rules->separation : 0;
    alone.alignment = rule == 1 ? rules->alignment : 0;
    alone.cohesion = rule == 2 ? rules->cohesion : 0;
    Lanes3 urge = flock_urge(boids, &alone, index, &sums, 0,
                             lanes3_load(&boids->before.field[BOID_VX], index));
    urges[rule] = (Vec3){urge.x[0], urge.y[0], urge.z[0]};
  }
}
