#include "sim/trample.h"

#include "base/random.h"

#include <stdbool.h>

enum { TILES_IN_A_SLAB = 512 };
#define TILE_SIZE (TRAMPLE_SIDE * TRAMPLE_CELL)
static const double LONGEST_SWEEP = 2000; /* m in one stamp; of a longer one, the end is kept. */

static int position_of(const Trample *trample, int64_t x, int64_t z) {
  int low = 0, high = trample->tiles.count;
  while (low < high) {
    int middle = (low + high) / 2;
    const TrampleTile *tile = trample->tiles.items[middle];
    if (tile->z < z || (tile->z == z && tile->x < x))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const TrampleTile *trample_find(const Trample *trample, int64_t x, int64_t z) {
  int at = position_of(trample, x, z);
  const TrampleTile *tile = at < trample->tiles.count ? trample->tiles.items[at] : NULL;
  return tile && tile->x == x && tile->z == z ? tile : NULL;
}

static void remove_tile(Trample *trample, int index) {
  pool_give_back(&trample->pool, trample->tiles.items[index]);
  ARRAY_CLOSE_GAP(&trample->tiles, index);
}

static TrampleTile *tile_to_stamp(Trample *trample, int64_t x, int64_t z) {
  TrampleTile *tile = (TrampleTile *)trample_find(trample, x, z);
  if (tile) {
    /* Floats must stay small on a tile that is walked on for ever. */
    float shift = (float)floor(trample->recovered - tile->base);
    for (int i = 0; shift > 0 && i < TRAMPLE_SIDE * TRAMPLE_SIDE; i++) {
      float *cell = &tile->upright_at[i / TRAMPLE_SIDE][i % TRAMPLE_SIDE];
      *cell = fmaxf(*cell - shift, 0);
    }
    tile->base += shift;
    return tile;
  }
  if (trample->tiles.count == TRAMPLE_MOST_TILES) {
    int faintest = 0;
    for (int i = 1; i < TRAMPLE_MOST_TILES; i++)
      faintest =
          trample->tiles.items[i]->lasts < trample->tiles.items[faintest]->lasts ? i : faintest;
    remove_tile(trample, faintest);
  }
  if (!trample->tiles.items)
    trample->tiles.items =
        memory_reserve(NULL, &trample->tiles.capacity, TILES_IN_A_SLAB, sizeof(TrampleTile *));
  tile = pool_take(&trample->pool, sizeof *tile, TILES_IN_A_SLAB);
  memset(tile, 0, sizeof *tile);
  tile->x = x, tile->z = z, tile->base = trample->recovered;
  tile->hash = hash_add((uint64_t)x, (uint64_t)z);
  ARRAY_INSERT(&trample->tiles, position_of(trample, x, z), tile);
  return tile;
}

typedef struct Sweep {
  Vec3 from, along; /* Level, with `along` of unit length or 0. */
  double length, radius;
} Sweep;

static Vec3 offset_from(const Sweep *sweep, double x, double z) {
  Vec3 offset = vec3_sub((Vec3){x, 0, z}, sweep->from);
  return vec3_step(offset, sweep->along, -clamp(vec3_dot(offset, sweep->along), 0, sweep->length));
}

static void stamp_tile(Trample *trample, const Sweep *sweep, int64_t x, int64_t z) {
  const double splay = 0.45; /* How much a trail's edges are also pushed aside. */
  TrampleTile *tile = NULL;
  for (int row = 0; row < TRAMPLE_SIDE; row++) {
    double cell_z = (double)z * TILE_SIZE + row * TRAMPLE_CELL;
    if (fabs(cell_z - sweep->from.z) > sweep->length + sweep->radius) continue;
    for (int column = 0; column < TRAMPLE_SIDE; column++) {
      double cell_x = (double)x * TILE_SIZE + column * TRAMPLE_CELL;
      if (fabs(cell_x - sweep->from.x) > sweep->length + sweep->radius) continue;
      Vec3 offset = offset_from(sweep, cell_x, cell_z);
      if (vec3_dot(offset, offset) >= sweep->radius * sweep->radius) continue;
      if (!tile) tile = tile_to_stamp(trample, x, z);
      double flatness = 1 - vec3_length(offset) / sweep->radius,
             now = trample->recovered - tile->base;
      double was = greater(tile->upright_at[row][column] - now, 0);
      if (flatness <= was) continue;

      /* Blades turn only as far as they are pressed anew, so standing still keeps the combing. */
      int8_t *direction = tile->direction[row][column];
      Vec3 pushed =
          vec3_unit(vec3_step(sweep->along, offset, splay / sweep->radius), (Vec3){1, 0, 0});
      Vec3 laid = vec3_unit(
          vec3_mix(pushed, (Vec3){direction[0] / 127.0, 0, direction[1] / 127.0}, was / flatness),
          pushed);
      direction[0] = (int8_t)lround(laid.x * 127), direction[1] = (int8_t)lround(laid.z * 127);
      tile->upright_at[row][column] = (float)(now + flatness);
      tile->lasts = greater(tile->lasts, trample->recovered + flatness);
    }
  }
  if (tile)
    tile->hash = hash_bytes(hash_number(tile->hash, trample->recovered), sweep, sizeof *sweep);
}

void trample_stamp(Trample *trample, Vec2 from, Vec2 to, double radius) {
  if (radius <= 0) return;
  Vec3 end = {to.x, 0, to.y}, path = vec3_sub(end, (Vec3){from.x, 0, from.y});
  Sweep sweep = {.along = vec3_unit(path, (Vec3){0}),
                 .length = fmin(vec3_length(path), LONGEST_SWEEP),
                 .radius = radius};
  sweep.from = vec3_step(end, sweep.along, -sweep.length);
  int64_t first_x = (int64_t)floor((fmin(sweep.from.x, end.x) - radius) / TILE_SIZE),
          last_x = (int64_t)floor((fmax(sweep.from.x, end.x) + radius) / TILE_SIZE);
  int64_t first_z = (int64_t)floor((fmin(sweep.from.z, end.z) - radius) / TILE_SIZE),
          last_z = (int64_t)floor((fmax(sweep.from.z, end.z) + radius) / TILE_SIZE);
  for (int64_t z = first_z; z <= last_z; z++) {
    for (int64_t x = first_x; x <= last_x; x++) {
      Vec3 offset =
          offset_from(&sweep, ((double)x + 0.5) * TILE_SIZE, ((double)z + 0.5) * TILE_SIZE);
      if (vec3_length(offset) < radius + TILE_SIZE * 0.71) stamp_tile(trample, &sweep, x, z);
    }
  }
}

void trample_recover(Trample *trample, double share) {
  enum { TILES_CHECKED = 16 };
  trample->recovered += share;
  for (int i = 0; i < TILES_CHECKED && trample->tiles.count > 0; i++) {
    trample->sweep = (trample->sweep + 1) % trample->tiles.count;
    if (trample->tiles.items[trample->sweep]->lasts < trample->recovered - share)
      remove_tile(trample, trample->sweep);
  }
}

static double cell_flatness(const Trample *trample, double column, double row) {
  double x = floor(column / TRAMPLE_SIDE), z = floor(row / TRAMPLE_SIDE);
  const TrampleTile *tile = trample_find(trample, (int64_t)x, (int64_t)z);
  if (!tile) return 0;
  double left = tile->upright_at[(int)(row - z * TRAMPLE_SIDE)][(int)(column - x * TRAMPLE_SIDE)] -
                (trample->recovered - tile->base);
  return left > 1e-6 ? fmin(left, 1) : 0;
}

double trample_flatness(const Trample *trample, double x, double z) {
  double column = floor(x / TRAMPLE_CELL), row = floor(z / TRAMPLE_CELL),
         across = x / TRAMPLE_CELL - column;
  return mix(
      mix(cell_flatness(trample, column, row), cell_flatness(trample, column + 1, row), across),
      mix(cell_flatness(trample, column, row + 1), cell_flatness(trample, column + 1, row + 1),
          across),
      z / TRAMPLE_CELL - row);
}

void trample_free(Trample *trample) {
  pool_free(&trample->pool);
  ARRAY_FREE(&trample->tiles);
}
