#include "sim/ripple_tiles.h"

#include "sim/pyramid_table.h"

static int position_of(const Ripples *ripples, int64_t x, int64_t z) {
  int low = 0, high = ripples->tiles.count;
  while (low < high) {
    int middle = (low + high) / 2;
    const RippleTile *tile = ripples->tiles.items[middle];
    if (tile->z < z || (tile->z == z && tile->x < x))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

RippleTile *ripple_tiles_find(const Ripples *ripples, int64_t x, int64_t z) {
  int at = position_of(ripples, x, z);
  RippleTile *tile = at < ripples->tiles.count ? ripples->tiles.items[at] : NULL;
  return tile && tile->x == x && tile->z == z ? tile : NULL;
}

void ripple_tile_survey(RippleTile *tile, const RippleRules *rules) {
  tile->is_stale = true;
  memset(tile->land, 0, sizeof tile->land);
  tile->shore.count = tile->land_runs.count = 0;
  if (rules->find_land)
    rules->find_land(rules->context,
                     (Vec2){((double)tile->x * RIPPLE_SIDE - 1) * rules->cell,
                            ((double)tile->z * RIPPLE_SIDE - 1) * rules->cell},
                     rules->cell, tile->land);
  memset(tile->open_sides, 0, sizeof tile->open_sides);
  for (int i = 1; i <= RIPPLE_SIDE; i++) {
    const bool across[4] = {tile->land[i][0], tile->land[i][RIPPLE_SIDE + 1], tile->land[0][i],
                            tile->land[RIPPLE_SIDE + 1][i]};
    for (int side = 0; side < 4; side++) tile->open_sides[side] |= !across[side];
  }
  for (int row = 0; row < RIPPLE_SIDE; row++) {
    const bool *above = tile->land[row], *here = tile->land[row + 1], *below = tile->land[row + 2];
    for (int i = 0; i < RIPPLE_SIDE; i++) {
      ShoreCell cell = {(uint8_t)i, (uint8_t)row,
                        (uint8_t)(here[i] + here[i + 2] + above[i + 1] + below[i + 1]),
                        (uint8_t)(above[i] + above[i + 2] + below[i] + below[i + 2])};
      if (!here[i + 1] && cell.edges + cell.corners > 0)
        tile->shore.items[tile->shore.count++] = cell;
      if (here[i + 1] && (i == 0 || !here[i]))
        tile->land_runs.items[tile->land_runs.count++] = (LandRun){cell.column, cell.row, 0};
      if (here[i + 1]) tile->land_runs.items[tile->land_runs.count - 1].length++;
    }
  }
}

void ripple_tiles_sleep(Ripples *ripples, int index) {
  RippleTile *tile = ripples->tiles.items[index];
  for (int i = 0; i < 9; i++) {
    RippleTile *other = tile->around[i / 3][i % 3];
    if (other) other->around[2 - i / 3][2 - i % 3] = NULL, other->is_stale = true;
  }
  if (tile->pyramid) pool_give_back(&ripples->pyramids, tile->pyramid);
  ARRAY_CLOSE_GAP(&ripples->tiles, index);
  pool_give_back(&ripples->pool, tile);
}

void ripples_prepare(Ripples *ripples, bool dispersion) {
  if (dispersion && ripples->pyramids.slabs.count == 0)
    pool_prepare(&ripples->pyramids, sizeof(Pyramid), RIPPLE_MOST_TILES);
  if (ripples->tiles.items) return;
  ripples->tiles.capacity = RIPPLE_MOST_TILES;
  ripples->tiles.items = NEW(RippleTile *, RIPPLE_MOST_TILES);
  pool_prepare(&ripples->pool, sizeof(RippleTile), RIPPLE_MOST_TILES);
}

size_t ripples_footprint(bool dispersion) {
  return RIPPLE_MOST_TILES * (sizeof(RippleTile) + (dispersion ? sizeof(Pyramid) : 0));
}

static RippleTile *calm_tile(Ripples *ripples) {
  RippleTile *tile = pool_take(&ripples->pool, sizeof *tile, RIPPLE_MOST_TILES);
  memset(tile, 0, offsetof(RippleTile, land_runs));
  return tile;
}

RippleTile *ripple_tiles_wake(Ripples *ripples, const RippleRules *rules, int64_t x, int64_t z,
                              float strength) {
  RippleTile *tile = ripple_tiles_find(ripples, x, z);
  if (tile) return tile;
  if (ripples->tiles.count == RIPPLE_MOST_TILES) {
    int faintest = 0;
    for (int i = 1; i < RIPPLE_MOST_TILES; i++)
      faintest =
          ripples->tiles.items[i]->peak < ripples->tiles.items[faintest]->peak ? i : faintest;
    ripples->overflowed = true;
    if (ripples->tiles.items[faintest]->peak >= strength) return NULL;
    ripple_tiles_sleep(ripples, faintest);
  }
  tile = calm_tile(ripples);
  tile->x = x, tile->z = z, tile->peak = strength;
  ripple_tile_survey(tile, rules);
  ARRAY_INSERT(&ripples->tiles, position_of(ripples, x, z), tile);
  for (int i = 0; i < 9; i++) {
    RippleTile *other = tile->around[i / 3][i % 3] =
        ripple_tiles_find(ripples, x + i % 3 - 1, z + i / 3 - 1);
    if (other) other->around[2 - i / 3][2 - i % 3] = tile, other->is_stale = true;
  }
  return tile;
}
