#include "sim/ripples.h"

#include "base/random.h"
#include "bench.h"

#include <string.h>

enum { SIDE = 1024, ROW = SIDE + 2, STEPS = 41 };

typedef struct Race {
  Ripples ripples;
  RippleRules rules;
  float *heights, *next, *speeds;
} Race;

static void fence_in(void *context, Vec2 corner, double cell,
                     bool land[RIPPLE_SIDE + 2][RIPPLE_SIDE + 2]) {
  (void)context;
  for (int row = 0; row < RIPPLE_SIDE + 2; row++) {
    for (int column = 0; column < RIPPLE_SIDE + 2; column++) {
      long x = lround(corner.x / cell) + column, z = lround(corner.y / cell) + row;
      land[row][column] = x < 0 || x >= SIDE || z < 0 || z >= SIDE;
    }
  }
}

static void run_tiles(void *context) {
  ripples_step(&((Race *)context)->ripples, &((Race *)context)->rules, NULL);
}

static float edges_of(const float *h) { return h[-1] + h[1] + h[-ROW] + h[ROW]; }
static float corners_of(const float *h) {
  return h[-ROW - 1] + h[-ROW + 1] + h[ROW - 1] + h[ROW + 1];
}

/* This file is built without the vectoriser. */
static void run_passes(void *context) {
  Race *race = context;
  const RippleRules *rules = &race->rules;
  const float fade = (float)exp(-rules->damping * rules->dt),
              blend = (float)(1 - exp(-2 * rules->smoothing * rules->dt));
  const float pull = (float)pow(rules->speed * rules->dt / rules->cell, 2) / 6, *h = race->heights;
  float *speeds = race->speeds, *next = race->next;
  for (int row = 1; row <= SIDE; row++)
    for (int i = row * ROW + 1; i <= row * ROW + SIDE; i++)
      speeds[i] = fade * (speeds[i] + pull * (4 * edges_of(h + i) + corners_of(h + i) - 20 * h[i]));
  for (int row = 1; row <= SIDE; row++)
    for (int i = row * ROW + 1; i <= row * ROW + SIDE; i++)
      next[i] =
          fade * (h[i] +
                  blend * ((4 * h[i] + 2 * edges_of(h + i) + corners_of(h + i)) * 0.0625F - h[i])) +
          speeds[i];
  race->next = race->heights;
  race->heights = next;
}

static void run_memcpy(void *context) {
  memcpy(((Race *)context)->next, ((Race *)context)->heights, sizeof(float) * SIDE * SIDE);
}

void bench_ripples(Bench *bench) {
  Race race = {.rules = {.cell = 0.1,
                         .speed = 2,
                         .damping = 0.1,
                         .smoothing = 1,
                         .dt = TICK_SECONDS,
                         .find_land = fence_in},
               .heights = NEW(float, ROW *ROW),
               .next = NEW(float, ROW *ROW),
               .speeds = NEW(float, ROW *ROW)};
  Random random = {2};
  for (int i = 0; i < 20000; i++)
    ripples_drop(&race.ripples, &race.rules,
                 (Vec2){random_between(&random, 2, 100), random_between(&random, 2, 100)}, 0.3,
                 0.05);
  ARRAY_EACH (each, &race.ripples.tiles) {
    const RippleTile *tile = *each;
    for (int i = 0; i < RIPPLE_SIDE * RIPPLE_SIDE; i++) {
      int64_t at = (tile->z * RIPPLE_SIDE + i / RIPPLE_SIDE + 1) * ROW + tile->x * RIPPLE_SIDE +
                   i % RIPPLE_SIDE + 1;
      race.heights[at] =
          tile->heights[race.ripples.current][i / RIPPLE_SIDE + 1][i % RIPPLE_SIDE + 1];
      race.speeds[at] = tile->speeds[i / RIPPLE_SIDE][i % RIPPLE_SIDE];
    }
  }
  double ours = bench_median(run_tiles, &race, STEPS),
         theirs = bench_median(run_passes, &race, STEPS), worst = 0;
  /* The two treat the table's edge differently, and that cannot have reached further in than this.
   */
  for (int z = 2 * STEPS; z < SIDE - 2 * STEPS; z++)
    for (int x = 2 * STEPS; x < SIDE - 2 * STEPS; x++)
      worst = fmax(worst, fabs(ripples_height(&race.ripples, x * 0.1, z * 0.1) -
                               race.heights[(z + 1) * ROW + x + 1]));
  bench_require(bench,
                worst < 1e-5 && race.ripples.tiles.count * RIPPLE_SIDE * RIPPLE_SIDE == SIDE * SIDE,
                "the tiles and the two passes give the same heights");
  bench_ratio("Ripples, 1024² live cells, one thread: a step", ours, "two scalar passes", theirs,
              4);
  bench_ratio("The same step", ours, "memcpy of the heights",
              bench_median(run_memcpy, &race, STEPS), 0);
  ripples_free(&race.ripples);
  free(race.heights);
  free(race.next);
  free(race.speeds);
}
