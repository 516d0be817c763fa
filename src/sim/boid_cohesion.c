#include "sim/boid_cohesion.h"

#include "base/memory.h"
#include "base/random.h"
#include "sim/boid_grid.h"

enum { FEWEST_CELLS = 128, MOST_CELLS_IN_ADVANCE = 32768 };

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
  /* The table of a small flock gets room for the worst at once, so that it never allocates again.
   */
  uint32_t room = FEWEST_CELLS;
  while (room < 2 * (uint32_t)count && room < MOST_CELLS_IN_ADVANCE) room *= 2;
  if (!cohesion->size) cohesion->size = FEWEST_CELLS;
  for (;; cohesion->size *= 2) {
    room = room > cohesion->size ? room : cohesion->size;
    if (room > cohesion->capacity) {
      cohesion->capacity = room;
      cohesion->cells = memory_resize(cohesion->cells, room, sizeof *cohesion->cells);
    }
    if (fill(cohesion, position, count)) return;
  }
}

/* A count, and then a sum of positions. */
typedef float Tally __attribute__((vector_size(16)));

/* Eight cells, with positions taken from the centre of the lowest. */
typedef struct Octet {
  uint64_t key;
  Tally corners[8];
} Octet;

static void fetch_octet(const BoidCohesion *cohesion, const int32_t low[3], Octet *octet) {
  for (int corner = 0; corner < 8; corner++) {
    int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
    const CoarseCell *cell = find(cohesion, key_of(low[0] + x, low[1] + y, low[2] + z));
    octet->corners[corner] =
        (Tally){0, cell->sum[0], cell->sum[1], cell->sum[2]} +
        cell->count * (Tally){1, (float)x - 0.5F, (float)y - 0.5F, (float)z - 0.5F};
  }
}

static Tally blend(Tally low, Tally high, float share) { return low * (1 - share) + high * share; }

void boid_cohesion_pull(const BoidCohesion *cohesion, float *const position[3],
                        float *const pull[3], int begin, int end) {
  float scale = 1 / cohesion->cell;
  /* Sorted members come in runs that share a few octets, which the parities of a cell tell apart.
   */
  Octet octets[8] = {0};
  for (int i = begin; i < end; i++) {
    int32_t low[3];
    float share[3];
    for (int axis = 0; axis < 3; axis++) {
      float at = position[axis][i] * scale - 0.5F;
      low[axis] = boid_cell(at);
      share[axis] = at - (float)low[axis];
      if (!(share[axis] >= 0 && share[axis] <= 1)) share[axis] = 0; /* Past the grid's last cell. */
    }
    Octet *octet = &octets[(low[0] & 1) | (low[1] & 1) << 1 | (low[2] & 1) << 2];
    if (octet->key != key_of(low[0], low[1], low[2])) {
      octet->key = key_of(low[0], low[1], low[2]);
      fetch_octet(cohesion, low, octet);
    }
    const Tally *c = octet->corners;
    Tally all =
        blend(blend(blend(c[0], c[1], share[0]), blend(c[2], c[3], share[0]), share[1]),
              blend(blend(c[4], c[5], share[0]), blend(c[6], c[7], share[0]), share[1]), share[2]);
    Tally way = all[0] > 0 ? all / all[0] - (Tally){0, share[0], share[1], share[2]} : (Tally){0};
    for (int axis = 0; axis < 3; axis++) pull[axis][i] = way[axis + 1];
  }
}

void boid_cohesion_free(BoidCohesion *cohesion) {
  free(cohesion->cells);
  *cohesion = (BoidCohesion){0};
}
