#include "sim/boid_grid.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* The fewest are enough for the nine runs of a query never to overlap. Up to the roomy size there
 * are several slots for each member, or the cells of one school would share them. */
enum { FEWEST_SLOTS = 1024, ROOMY_SLOTS = 4096, SLOTS_BY_MEMBER = 8, SLOT_BLOCK = 16384 };

void boid_grid_free(BoidGrid *grid) {
  free(grid->start);
  free(grid->order);
  free(grid->slot);
  *grid = (BoidGrid){0};
}

static void fit(BoidGrid *grid, int count) {
  if (count > grid->capacity) {
    grid->capacity = count;
    grid->order = memory_resize(grid->order, (size_t)count, sizeof *grid->order);
    grid->slot = memory_resize(grid->slot, (size_t)count, sizeof *grid->slot);
  }
  uint32_t size = FEWEST_SLOTS;
  while (size < (uint32_t)count || (size < ROOMY_SLOTS && size < SLOTS_BY_MEMBER * (uint32_t)count))
    size *= 2;
  if (size == grid->size) return;
  grid->size = size;
  grid->start = memory_resize(grid->start, size + 2, sizeof *grid->start);
  /* The table then holds a roughly cubic block of cells before any two share a slot. */
  grid->row = (uint32_t)cbrt(size) | 1;
  grid->row = grid->row < BOID_GRID_SPAN + 5 ? BOID_GRID_SPAN + 5 : grid->row;
  grid->layer = grid->row * (grid->row - 2) + grid->row / 2;
}

typedef struct Binning {
  BoidGrid *grid;
  float *const *position;
} Binning;

static void find_slots(void *context, int begin, int end) {
  const Binning *binning = context;
  const BoidGrid grid = *binning->grid;
  const float *x = binning->position[0], *y = binning->position[1], *z = binning->position[2];
  float scale = 1 / grid.cell;
  for (int i = begin; i < end; i++)
    grid.slot[i] =
        ((uint32_t)boid_cell(x[i] * scale) + grid.row * (uint32_t)boid_cell(y[i] * scale) +
         grid.layer * (uint32_t)boid_cell(z[i] * scale)) &
        (grid.size - 1);
}

void boid_grid_build(BoidGrid *grid, float *const position[3], int count, float cell, Jobs *jobs) {
  fit(grid, count);
  grid->cell = cell;
  jobs_run(jobs, count, SLOT_BLOCK, find_slots, &(Binning){grid, position});

  /* Counting two places on, and placing one place on, leaves each slot's start in its own. */
  uint32_t *start = grid->start, size = grid->size, sum = 0;
  memset(start, 0, (size + 2) * sizeof *start);
  for (int i = 0; i < count; i++) start[grid->slot[i] + 2]++;
  for (uint32_t slot = 2; slot < size + 2; slot++) start[slot] = sum += start[slot];
  for (int i = 0; i < count; i++) grid->order[start[grid->slot[i] + 1]++] = (uint32_t)i;
}
