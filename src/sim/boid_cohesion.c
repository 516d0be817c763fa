#include "sim/boid_cohesion.h"

#include "base/memory.h"
#include "base/random.h"
#include "sim/boid_grid.h"

static uint64_t key_of(int32_t x, int32_t y, int32_t z) {
  const uint64_t mask = (1 << 21) - 1;
  return UINT64_C(1) << 63 | ((uint64_t)x & mask) << 42 | ((uint64_t)y & mask) << 21 |
         ((uint64_t)z & mask);
}

/* The cell with this key, or the empty one where it would go. */
static CoarseCell *find(const BoidCohesion *cohesion, uint64_t key) {
  uint32_t mask = cohesion->size - 1,
           at = (uint32_t)((key ^ key >> 29) * GOLDEN_GAMMA >> 36) & mask;
  while (cohesion->cells[at].key && cohesion->cells[at].key != key) at = (at + 1) & mask;
  return &cohesion->cells[at];
}

/* Fails when the table gets more than half full. */
static bool fill(BoidCohesion *cohesion, float *const position[3], int count) {
  memset(cohesion->cells, 0, cohesion->size * sizeof *cohesion->cells);
  float scale = 1 / cohesion->cell;
  uint32_t used = 0;
  for (int i = 0; i < count; i++) {
    float at[3] = {position[0][i] * scale, position[1][i] * scale, position[2][i] * scale};
    int32_t whole[3] = {boid_cell(at[0]), boid_cell(at[1]), boid_cell(at[2])};
    uint64_t key = key_of(whole[0], whole[1], whole[2]);
    CoarseCell *cell = find(cohesion, key);
    if (!cell->key && ++used > cohesion->size / 2) return false;
    cell->key = key;
    cell->count++;
    for (int axis = 0; axis < 3; axis++) cell->sum[axis] += at[axis] - (float)whole[axis];
  }
  return true;
}

void boid_cohesion_build(BoidCohesion *cohesion, float *const position[3], int count, float cell) {
  cohesion->cell = cell;
  while (!cohesion->cells || !fill(cohesion, position, count)) {
    cohesion->size = cohesion->size ? cohesion->size * 2 : 512;
    cohesion->cells = memory_resize(cohesion->cells, cohesion->size, sizeof *cohesion->cells);
  }
}

void boid_cohesion_pull(const BoidCohesion *cohesion, float *const position[3],
                        float *const pull[3], int begin, int end) {
  float scale = 1 / cohesion->cell;
  uint64_t cached = 0;
  CoarseCell around[8] = {0};
  for (int i = begin; i < end; i++) {
    int32_t low[3];
    float share[3]; /* From the centre of the lowest of the eight cells. */
    for (int axis = 0; axis < 3; axis++) {
      float at = position[axis][i] * scale - 0.5F;
      low[axis] = boid_cell(at);
      share[axis] = at - (float)low[axis];
      if (!(share[axis] >= 0 && share[axis] <= 1)) share[axis] = 0; /* Past the grid's last cell. */
    }
    /* Sorted members come in runs with the same eight cells. */
    if (key_of(low[0], low[1], low[2]) != cached) {
      cached = key_of(low[0], low[1], low[2]);
      for (int corner = 0; corner < 8; corner++) {
        CoarseCell *cell = &around[corner];
        *cell = *find(cohesion, key_of(low[0] + (corner & 1), low[1] + (corner >> 1 & 1),
                                       low[2] + (corner >> 2)));
        for (int axis = 0; axis < 3; axis++)
          cell->sum[axis] += cell->count * ((float)(corner >> axis & 1) - 0.5F);
      }
    }
    float total = 0, sum[3] = {0};
    for (int corner = 0; corner < 8; corner++) {
      float weight = 1;
      for (int axis = 0; axis < 3; axis++)
        weight *= corner >> axis & 1 ? share[axis] : 1 - share[axis];
      total += weight * around[corner].count;
      for (int axis = 0; axis < 3; axis++) sum[axis] += weight * around[corner].sum[axis];
    }
    for (int axis = 0; axis < 3; axis++)
      pull[axis][i] = total > 0 ? sum[axis] / total - share[axis] : 0;
  }
}

void boid_cohesion_free(BoidCohesion *cohesion) {
  free(cohesion->cells);
  *cohesion = (BoidCohesion){0};
}
