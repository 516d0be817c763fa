#include "sim/ripples.h"

#include "base/random.h"
#include "bench.h"

#include <string.h>

enum {
  SIDE = 1024,
  ROW = SIDE + 2,
  ROUND = 4 /* With these cells, the pyramid works in one step of a round. */,
  ROUNDS = 10,
  STEPS = ROUND * ROUNDS
};

typedef struct Race {
  Ripples ripples;
  RippleRules rules;
  float *heights, *next, *speeds, *spare;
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
  for (int step = 0; step < ROUND; step++)
    ripples_step(&((Race *)context)->ripples, &((Race *)context)->rules, NULL);
}

static float edges_of(const float *h) { return h[-1] + h[1] + h[-ROW] + h[ROW]; }
static float corners_of(const float *h) {
  return h[-ROW - 1] + h[-ROW + 1] + h[ROW - 1] + h[ROW + 1];
}

/* This file is built without the vectoriser. */
static void step_in_passes(Race *race) {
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

static void run_passes(void *race) {
  for (int step = 0; step < ROUND; step++) step_in_passes(race);
}

/* The table is a height and a speed for each cell. */
static void run_memcpy(void *context) {
  Race *race = context;
  for (int step = 0; step < ROUND; step++) {
    memcpy(race->next, race->heights, sizeof(float) * SIDE * SIDE);
    memcpy(race->spare, race->speeds, sizeof(float) * SIDE * SIDE);
    __asm__ volatile("" ::: "memory");
  }
}

static void rain_on(Race *race) {
  Random random = {2};
  for (int i = 0; i < 20000; i++)
    ripples_drop(&race->ripples, &race->rules,
                 (Vec2){random_between(&random, 2, 100), random_between(&random, 2, 100)}, 0.3,
                 0.05);
}

static void race_dispersion(Race *plain) {
  Race race = {.rules = plain->rules};
  race.rules.dispersion = true;
  rain_on(&race);
  Times times =
      bench_race((Work){run_tiles, &race}, (Work){run_tiles, plain}, ROUNDS, bench_thread_seconds);
  bench_require(race.ripples.tiles.count == plain->ripples.tiles.count &&
                    race.ripples.substeps == plain->ripples.substeps,
                "both have as many cells and as many substeps");
  bench_cost("The same cells with dispersion", times.ours / ROUND, "the plain step",
             times.theirs / ROUND, 4);
  ripples_free(&race.ripples);
}

void bench_ripples(Bench *bench) {
  (void)bench;
  Race race = {.rules = {.cell = 0.1,
                         .speed = 2,
                         .damping = 0.1,
                         .smoothing = 1,
                         .dt = TICK_SECONDS,
                         .find_land = fence_in},
               .heights = NEW(float, ROW *ROW),
               .next = NEW(float, ROW *ROW),
               .spare = NEW(float, ROW *ROW),
               .speeds = NEW(float, ROW *ROW)};
  rain_on(&race);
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
  Times times =
      bench_race((Work){run_tiles, &race}, (Work){run_passes, &race}, ROUNDS, bench_thread_seconds);
  double worst = 0;
  /* The two treat the table's edge differently, and that cannot have reached further in than this.
   */
  for (int z = 2 * STEPS; z < SIDE - 2 * STEPS; z++)
    for (int x = 2 * STEPS; x < SIDE - 2 * STEPS; x++)
      worst = fmax(worst, fabs(ripples_height(&race.ripples, x * 0.1, z * 0.1) -
                               race.heights[(z + 1) * ROW + x + 1]));
  bench_require(worst < 1e-5 && race.ripples.tiles.count * RIPPLE_SIDE * RIPPLE_SIDE == SIDE * SIDE,
                "the tiles and the two passes give the same heights");
  bench_ratio("Ripples, 1024² live cells, one thread: a step", times.ours / ROUND,
              "two scalar passes", times.theirs / ROUND, 5);
  times =
      bench_race((Work){run_tiles, &race}, (Work){run_memcpy, &race}, ROUNDS, bench_thread_seconds);
  bench_cost("The same step", times.ours / ROUND, "memcpy of the heights and speeds",
             times.theirs / ROUND, 4);
  race_dispersion(&race);
  ripples_free(&race.ripples);
  free(race.heights);
  free(race.next);
  free(race.speeds);
  free(race.spare);
}
