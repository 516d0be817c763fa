/* Drops, which add a bell to the heights. */
#include "sim/ripple_rules.h"
#include "sim/ripple_tiles.h"
#include "sim/ripples.h"

/* One axis of a drop over a tile and its border: 0 out of reach. Gives the cells that it changes.
 */
static void sample_bell(double first, double radius, double reach, float bell[RIPPLE_SIDE + 2],
                        int range[2]) {
  for (int i = 0; i < RIPPLE_SIDE + 2; i++)
    bell[i] =
        fabs(first + i) <= reach ? (float)exp(-(first + i) * (first + i) / (radius * radius)) : 0;
  range[0] = (int)clamp(floor(-reach - first) - 1, 1, RIPPLE_SIDE);
  range[1] = (int)clamp(ceil(reach - first) + 1, 1, RIPPLE_SIDE);
}

/* Six times the Laplacian of a bell at a water cell is a sum over its neighbours. This is the part
 * of that sum that comes from land. */
static float land_curvature(const RippleTile *tile, const float *across, const float *along,
                            int column, int row) {
  float bell = across[column] * along[row], sum = 0;
  for (int z = row - 1; z <= row + 1; z++)
    for (int x = column - 1; x <= column + 1; x++)
      if (tile->land[z][x])
        sum += (across[x] * along[z] - bell) * (x == column || z == row ? 4.0F : 1.0F);
  return sum;
}

/* Lengths here are in cells. Speeds lag heights by half a substep, so water that is at rest now was
 * then moving at minus half its acceleration. */
static void drop_in_tile(const Ripples *ripples, RippleTile *tile, Vec2 at, double radius,
                         double reach, float height) {
  float across[RIPPLE_SIDE + 2], along[RIPPLE_SIDE + 2];
  int columns[2], rows[2];
  sample_bell((double)tile->x * RIPPLE_SIDE - 1 - at.x, radius, reach, across, columns);
  sample_bell((double)tile->z * RIPPLE_SIDE - 1 - at.y, radius, reach, along, rows);
  const float half_pull = (float)(ripples->courant * ripples->courant / 12) * height;
  const int first = columns[0], last = columns[1];
  for (int row = rows[0]; row <= rows[1]; row++) {
    float *restrict heights = tile->heights[ripples->current][row], *restrict speeds =
                                                                        tile->speeds[row - 1];
    const unsigned char *restrict land = (const unsigned char *)tile->land[row];
    const float middle = along[row], sides = along[row - 1] + along[row + 1];
    for (int i = first; i <= last; i++) {
      float wet = (float)(1 - land[i]);
      float curvature = (across[i - 1] + across[i + 1]) * (4 * middle + sides) +
                        across[i] * (4 * sides - 20 * middle);
      heights[i] += wet * height * (across[i] * middle);
      speeds[i - 1] -= wet * half_pull * curvature;
    }
    tile->peak = (float)greater(tile->peak, ripple_greatest(heights + first, last + 1 - first, 1));
  }
  for (const ShoreCell *cell = tile->shore.items; cell < tile->shore.items + tile->shore.count;
       cell++) {
    int column = cell->column + 1, row = cell->row + 1;
    if (column >= first && column <= last && row >= rows[0] && row <= rows[1])
      tile->speeds[cell->row][cell->column] +=
          half_pull * land_curvature(tile, across, along, column, row);
  }
}

bool ripples_drop(Ripples *ripples, const RippleRules *rules, Vec2 at, double radius,
                  double height) {
  const double narrowest = 0.7 /* cells */, reach_in_radii = 3.5;
  double width = fmax(radius / rules->cell, narrowest), reach = reach_in_radii * width;
  if (pow(2 * (reach + 1) / RIPPLE_SIDE + 2, 2) > RIPPLE_MOST_TILES) return false;
  height *= pow(radius / rules->cell / width, 2);
  at = (Vec2){at.x / rules->cell, at.y / rules->cell};
  ripples_follow_rules(ripples, rules);
  for (int64_t z = (int64_t)floor((at.y - reach - 1) / RIPPLE_SIDE);
       (double)z * RIPPLE_SIDE <= at.y + reach + 1; z++) {
    for (int64_t x = (int64_t)floor((at.x - reach - 1) / RIPPLE_SIDE);
         (double)x * RIPPLE_SIDE <= at.x + reach + 1; x++) {
      RippleTile *tile =
          height != 0 ? ripple_tiles_wake(ripples, rules, x, z, (float)fabs(height)) : NULL;
      if (tile) drop_in_tile(ripples, tile, at, width, reach, (float)height);
    }
  }
  return true;
}
