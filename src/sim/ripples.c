#include "sim/ripples.h"

#include "base/random.h"
#include "sim/pyramid.h"
#include "sim/ripple_rules.h"
#include "sim/ripple_tiles.h"
#include "sim/wake.h"

enum { TILES_PER_JOB = 8, MEASURE_PERIOD = 16 /* steps */, LAST = RIPPLE_SIDE };

/* In metres. A wave this high wakes the next tile, and a tile under half of it sleeps. With
 * dispersion the waves that get furthest are the longest, which are too gentle to be seen. */
static float least_awake(const RippleRules *rules) {
  const double plain = 2e-5, in_cells = 0.003;
  return (float)(rules->dispersion ? greater(plain, in_cells * rules->cell) : plain);
}

/* A tile writes only its own border, and reads only its neighbours' insides, so tiles never race.
 */
static void fetch_border(RippleTile *tile, int buffer) {
  static const float calm[RIPPLE_SIDE + 2][RIPPLE_STRIDE];
  const float(*from[3][3])[RIPPLE_STRIDE];
  float(*to)[RIPPLE_STRIDE] = tile->heights[buffer];
  for (int i = 0; i < 9; i++)
    from[i / 3][i % 3] =
        tile->around[i / 3][i % 3]
            ? (const float(*)[RIPPLE_STRIDE])tile->around[i / 3][i % 3]->heights[buffer]
            : calm;
  for (int z = 0; z <= 2; z += 2) {
    int own = z ? LAST + 1 : 0, other = z ? 1 : LAST;
    memcpy(&to[own][1], &from[z][1][other][1], RIPPLE_SIDE * sizeof(float));
    to[own][0] = from[z][0][other][LAST];
    to[own][LAST + 1] = from[z][2][other][1];
  }
  for (int row = 1; row <= LAST; row++)
    to[row][0] = from[1][0][row][LAST], to[row][LAST + 1] = from[1][2][row][1];
}

/* Land holds 0, which the kernel took for water. No water crosses a bank, so each land neighbour
 * should have counted as level with the cell itself; that is what reflects a crest as a crest. */
static inline void mend_cell(RippleTile *tile, int from, RippleWeights weights, ShoreCell cell) {
  float center = tile->heights[from][cell.row + 1][cell.column + 1],
        pull = center * (weights.fade * weights.stiffness / 6) *
               (float)(4 * cell.edges + cell.corners);
  tile->speeds[cell.row][cell.column] += pull;
  tile->heights[!from][cell.row + 1][cell.column + 1] +=
      pull + center * (weights.fade * weights.blend / 16) * (float)(2 * cell.edges + cell.corners);
}

static void mend_banks(RippleTile *tile, int from, RippleWeights weights) {
  for (int i = 0; i < tile->shore.count; i++) mend_cell(tile, from, weights, tile->shore.items[i]);
  for (const LandRun *run = tile->land_runs.items;
       run < tile->land_runs.items + tile->land_runs.count; run++) {
    memset(&tile->speeds[run->row][run->column], 0, run->length * sizeof(float));
    memset(&tile->heights[!from][run->row + 1][run->column + 1], 0, run->length * sizeof(float));
  }
}

/* A sleeping tile holds 0 too, and would drain its neighbours until they woke it. With dispersion
 * that takes longer, so its water is a bank as well. */
static void mend_sleeping_sides(RippleTile *tile, int from, RippleWeights weights) {
#pragma GCC unroll 9
  for (int side = 0; side < 9; side++) {
    int x = side % 3 - 1, z = side / 3 - 1, column = (x > 0) * (LAST - 1),
        row = (z > 0) * (LAST - 1);
    if (tile->around[z + 1][x + 1]) continue;
    if (x && z && !tile->land[row + 1 + z][column + 1 + x])
      mend_cell(tile, from, weights, (ShoreCell){(uint8_t)column, (uint8_t)row, 0, 1});
    for (int i = 0; !(x && z) && i < RIPPLE_SIDE; i++, column += !x, row += !z) {
      int across = column + 1 + x, along = row + 1 + z;
      int corners = (i > 0 && !tile->land[along - !z][across - !x]) +
                    (i < LAST - 1 && !tile->land[along + !z][across + !x]);
      mend_cell(
          tile, from, weights,
          (ShoreCell){(uint8_t)column, (uint8_t)row, !tile->land[along][across], (uint8_t)corners});
    }
  }
}

static const int SIDES[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

typedef struct Substep {
  Ripples *ripples;
  const Kernels *kernels;
  RippleWeights weights;
  bool disperses, has_pyramids;
} Substep;

static void start_pyramids(void *context, int begin, int end) {
  const Substep *substep = context;
  for (int i = begin; i < end; i++) {
    RippleTile *tile = substep->ripples->tiles.items[i];
    fetch_border(tile, substep->ripples->current);
    pyramid_take_heights(tile, substep->ripples->current, substep->kernels);
  }
}

static void step_tiles(void *context, int begin, int end) {
  const Substep *substep = context;
  int from = substep->ripples->current;
  for (int i = begin; i < end; i++) {
    RippleTile *tile = substep->ripples->tiles.items[i];
    if (substep->has_pyramids)
      pyramid_add_to_speeds(tile, substep->kernels);
    else
      fetch_border(tile, from);
    substep->kernels->step_ripples(
        tile, substep->ripples->tiles.items[i + (i + 1 < substep->ripples->tiles.count)], from,
        &substep->weights);
    if (substep->disperses) mend_sleeping_sides(tile, from, substep->weights);
    mend_banks(tile, from, substep->weights);
    for (int side = 0; side < 4; side++) {
      int x = SIDES[side][0], z = SIDES[side][1];
      const float *edge = &tile->heights[!from][z > 0 ? LAST : 1][x > 0 ? LAST : 1];
      tile->edge_peaks[side] = tile->around[z + 1][x + 1] || !tile->open_sides[side]
                                   ? 0
                                   : ripple_greatest(edge, RIPPLE_SIDE, x ? RIPPLE_STRIDE : 1);
    }
  }
}

/* Waking shifts the list, so a tile may be met twice, but by then its edges have been cleared. */
static void wake_neighbors(Ripples *ripples, const RippleRules *rules) {
  for (int i = 0; i < ripples->tiles.count; i++) {
    RippleTile *tile = ripples->tiles.items[i];
    int64_t x = tile->x, z = tile->z;
    float peaks[4];
    memcpy(peaks, tile->edge_peaks, sizeof peaks);
    memset(tile->edge_peaks, 0, sizeof peaks);
    for (int side = 0; side < 4; side++)
      if (peaks[side] > least_awake(rules))
        ripple_tiles_wake(ripples, rules, x + SIDES[side][0], z + SIDES[side][1], peaks[side]);
  }
}

/* Each tile is measured now and then, in its own turn. A long wave that is passing through level
 * has no height, but has speed; `swing` is about the height that the speed will become. */
static void sleep_calm_tiles(Ripples *ripples, float awake) {
  float swing = (float)(RIPPLE_SIDE / 16.0 / fmax(ripples->courant, 1e-6));
  for (int i = ripples->tiles.count - 1; i >= 0; i--) {
    RippleTile *tile = ripples->tiles.items[i];
    if (((uint64_t)(tile->x + 5 * tile->z) + ripples->steps) % MEASURE_PERIOD != 0) continue;
    tile->peak = 0;
    for (int row = 1; row <= LAST; row++)
      tile->peak = fmaxf(tile->peak,
                         ripple_greatest(&tile->heights[ripples->current][row][1], RIPPLE_SIDE, 1));
    bool calm = tile->peak < awake / 2 && tile->most_foam == 0;
    for (int row = 0; calm && row < RIPPLE_SIDE; row++)
      calm = ripple_greatest(tile->speeds[row], RIPPLE_SIDE, 1) * swing < awake / 2;
    if (calm) ripple_tiles_sleep(ripples, i);
  }
}

void ripples_step(Ripples *ripples, const RippleRules *rules, Jobs *jobs) {
  ripples_follow_rules(ripples, rules);
  double dt = rules->dt / ripples->substeps;
  /* Only heights are smoothed, and half a wave's energy is in its speed, hence twice the rate. */
  Substep substep = {ripples,
                     rules->kernels ? rules->kernels : kernels_fastest(),
                     {(float)exp(-rules->damping * dt),
                      (float)(ripples->courant * ripples->courant),
                      (float)(1 - exp(-2 * rules->smoothing * dt))},
                     rules->dispersion,
                     false};
  const uint32_t period = pyramid_period(ripples->courant);
  for (int i = 0; i < ripples->substeps && ripples->tiles.count > 0; i++) {
    substep.has_pyramids = rules->dispersion && ripples->substeps_taken++ % period == period / 2;
    if (substep.has_pyramids) {
      pyramid_survey(ripples, substep.kernels);
      jobs_run(jobs, ripples->tiles.count, TILES_PER_JOB, start_pyramids, &substep);
      pyramid_solve(ripples, substep.kernels, jobs);
    }
    jobs_run(jobs, ripples->tiles.count, TILES_PER_JOB, step_tiles, &substep);
    ripples->current = !ripples->current;
    wake_neighbors(ripples, rules);
  }
  ripples->steps++;
  wake_age_foam(ripples, rules);
  sleep_calm_tiles(ripples, least_awake(rules));
}

/* Returns the sum of the speeds that were there. */
static float clear_land(RippleTile *tile, int buffer) {
  float lost = 0;
  for (const LandRun *run = tile->land_runs.items;
       run < tile->land_runs.items + tile->land_runs.count; run++) {
    for (int column = run->column; column < run->column + run->length; column++) {
      lost += tile->speeds[run->row][column];
      tile->speeds[run->row][column] = tile->heights[buffer][run->row + 1][column + 1] = 0;
    }
  }
  return lost;
}

/* The water is stopped, or what was flowing toward new land would raise the whole pond for ever. */
void ripples_survey(Ripples *ripples, const RippleRules *rules) {
  ARRAY_EACH (tile, &ripples->tiles) {
    ripple_tile_survey(*tile, rules);
    clear_land(*tile, ripples->current);
    memset((*tile)->speeds, 0, sizeof(*tile)->speeds);
  }
}

/* Here the water along the new bank takes up that flow instead. */
void ripples_follow_tide(Ripples *ripples, const RippleRules *rules) {
  ARRAY_EACH (each, &ripples->tiles) {
    RippleTile *tile = *each;
    ripple_tile_survey(tile, rules);
    float lost = clear_land(tile, ripples->current);
    for (const ShoreCell *cell = tile->shore.items; cell < tile->shore.items + tile->shore.count;
         cell++)
      tile->speeds[cell->row][cell->column] += lost / (float)tile->shore.count;
  }
}

static double cell_height(const Ripples *ripples, double column, double row) {
  double x = floor(column / RIPPLE_SIDE), z = floor(row / RIPPLE_SIDE);
  const RippleTile *tile = ripple_tiles_find(ripples, (int64_t)x, (int64_t)z);
  return tile ? tile->heights[ripples->current][(int)(row - z * RIPPLE_SIDE) + 1]
                             [(int)(column - x * RIPPLE_SIDE) + 1]
              : 0;
}

double ripples_height(const Ripples *ripples, double x, double z) {
  if (ripples->tiles.count == 0) return 0;
  double column = floor(x / ripples->cell), row = floor(z / ripples->cell),
         across = x / ripples->cell - column;
  return mix(
      mix(cell_height(ripples, column, row), cell_height(ripples, column + 1, row), across),
      mix(cell_height(ripples, column, row + 1), cell_height(ripples, column + 1, row + 1), across),
      z / ripples->cell - row);
}

double ripples_peak(const Ripples *ripples) {
  float peak = 0;
  ARRAY_EACH (tile, &ripples->tiles) peak = fmaxf(peak, (*tile)->peak);
  return peak;
}

uint64_t ripples_hash(const Ripples *ripples, uint64_t hash) {
  ARRAY_EACH (each, &ripples->tiles) {
    const RippleTile *tile = *each;
    hash = hash_bytes(hash_add(hash_add(hash, (uint64_t)tile->x), (uint64_t)tile->z), tile->speeds,
                      sizeof tile->speeds);
    for (int row = 1; row <= LAST; row++)
      hash =
          hash_bytes(hash, &tile->heights[ripples->current][row][1], RIPPLE_SIDE * sizeof(float));
    if (tile->most_foam > 0) hash = hash_bytes(hash, tile->foam, sizeof tile->foam);
  }
  return hash;
}

void ripples_free(Ripples *ripples) {
  pool_free(&ripples->pool);
  pool_free(&ripples->pyramids);
  ARRAY_FREE(&ripples->tiles);
}
