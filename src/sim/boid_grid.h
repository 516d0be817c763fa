/* A grid without bounds, made by a stable counting sort. Cell (x, y, z) has the slot
 * (x + row · y + layer · z) mod size, so the cells round any one lie in nine runs of slots, and the
 * members of those runs are contiguous. Far cells that share a slot only add candidates. */
#pragma once

#include "platform/jobs.h"

#include <stdint.h>

enum {
  BOID_GRID_SPAN = 12, /* The most slots that one query may cover. */
  BOID_GRID_RUNS = 10  /* Nine, and one more where a run wraps round the table. */
};

typedef struct BoidGrid {
  float cell;
  uint32_t size, row, layer;
  uint32_t *start; /* By slot, with one more at the end: its first member's sorted index. */
  uint32_t *order; /* By sorted index: where the member was before the sort. */
  uint32_t *slot;  /* By index before the sort. */
  int capacity;
} BoidGrid;

typedef struct BoidRun {
  uint32_t begin, end;
} BoidRun;

void boid_grid_build(BoidGrid *grid, float *const position[3], int count, float cell, Jobs *jobs);
void boid_grid_free(BoidGrid *grid);

/* The cell of a coordinate that is measured in cells. */
static inline int32_t boid_cell(float x) {
  x = x < -1e9F ? -1e9F : x;
  x = x > 1e9F ? 1e9F : x;
  int32_t whole = (int32_t)x;
  return whole - ((float)whole > x);
}

static inline uint32_t boid_grid_slot(const BoidGrid *grid, int sorted_index) {
  return grid->slot[grid->order[sorted_index]];
}

/* Every member within one cell of the slots `first` to `last`, each once. Returns the run count. */
static inline int boid_grid_runs(const BoidGrid *grid, uint32_t first, uint32_t last,
                                 BoidRun runs[BOID_GRID_RUNS]) {
  int count = 0;
  for (uint32_t z = 0; z < 3; z++) {
    for (uint32_t y = 0; y < 3; y++) {
      uint32_t from = (first - 1 + (y - 1) * grid->row + (z - 1) * grid->layer) & (grid->size - 1);
      uint32_t to = from + (last - first) + 3;
      if (to > grid->size) {
        runs[count++] = (BoidRun){0, grid->start[to - grid->size]};
        to = grid->size;
      }
      runs[count++] = (BoidRun){grid->start[from], grid->start[to]};
    }
  }
  return count;
}
