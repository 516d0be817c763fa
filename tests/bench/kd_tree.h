/* The flock's baseline: a k-d tree from nanoflann, and the same sums as the kernel. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct NeighborSums {
  float near, velocity[3], push[3];
} NeighborSums;

/* `members` holds x, y, z, vx, vy and vz for each. */
void kd_tree_sums(const float (*members)[6], int count, float sight, float spacing,
                  NeighborSums *sums);

#ifdef __cplusplus
}
#endif
