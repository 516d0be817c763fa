/* Cohesion over a hundred or more neighbours at the cost of eight: members are summed into coarse
 * cells, and each is drawn toward the centroid of the eight cells round it, weighted by nearness.
 */
#pragma once

#include <stdint.h>

typedef struct CoarseCell {
  uint64_t key;        /* 0 for an unused one. */
  float count, sum[3]; /* Of positions from the cell's corner, in cells. */
} CoarseCell;

typedef struct BoidCohesion {
  CoarseCell *cells; /* A hash table with linear probing. */
  uint32_t size, capacity;
  float cell;
} BoidCohesion;

void boid_cohesion_build(BoidCohesion *cohesion, float *const position[3], int count, float cell);
/* Writes the way from each member to its centroid, measured in coarse cells. */
void boid_cohesion_pull(const BoidCohesion *cohesion, float *const position[3],
                        float *const pull[3], int begin, int end);
void boid_cohesion_free(BoidCohesion *cohesion);
