/* A level needs the one under it, borders included, so all the stale tiles go up together. */
#include "sim/pyramid_survey.h"

static int flags_at(const RippleTile *tile, int level, int column, int row) {
  if (level == 0)
    return tile->land[row + 1][column + 1] ? 0 : CELL_IS_WET | CELL_OPENS_TO_X | CELL_OPENS_TO_Z;
  return tile->pyramid->flags[level_of(level).first + row * level_of(level).stride + column];
}

static bool joins(int from, int way, int to) { return from & to & CELL_IS_WET && from & way; }

/* A cell is wet if the water in its four parts is one piece. */
static uint8_t join_parts(const RippleTile *tile, int level, int column, int row) {
  int parts[3][3], wet = 0, inner = 0, flags = 0;
  for (int i = 0; i < 8; i++)
    parts[i / 3][i % 3] = flags_at(tile, level - 1, 2 * column + i % 3, 2 * row + i / 3);
  for (int i = 0; i < 2; i++) {
    wet += (parts[i][0] & CELL_IS_WET) + (parts[i][1] & CELL_IS_WET);
    inner += joins(parts[i][0], CELL_OPENS_TO_X, parts[i][1]) +
             joins(parts[0][i], CELL_OPENS_TO_Z, parts[1][i]);
    if (joins(parts[i][1], CELL_OPENS_TO_X, parts[i][2])) flags |= CELL_OPENS_TO_X;
    if (joins(parts[1][i], CELL_OPENS_TO_Z, parts[2][i])) flags |= CELL_OPENS_TO_Z;
  }
  return wet > 0 && inner >= wet - 1 ? (uint8_t)(flags | CELL_IS_WET) : 0;
}

static void find_flags(RippleTile *tile, int level) {
  Level own = level_of(level);
  for (int row = 0; row < own.side; row++)
    for (int column = 0; column < own.side; column++)
      tile->pyramid->flags[own.first + row * own.stride + column] =
          join_parts(tile, level, column, row);
}

/* Sets each open link, of the level and its border, to the lesser mass at its ends, or to 1. */
static void open_links(Pyramid *pyramid, Level own, bool by_mass) {
  const uint8_t *flags = pyramid->flags;
  const float *masses = pyramid->masses;
  for (int row = -1; row <= own.side; row++) {
    for (int column = -1; column <= own.side; column++) {
      int at = own.first + row * own.stride + column, below = at + own.stride;
      bool to_x = column < own.side && joins(flags[at], CELL_OPENS_TO_X, flags[at + 1]),
           to_z = row < own.side && joins(flags[at], CELL_OPENS_TO_Z, flags[below]);
      pyramid->x_links[at] =
          to_x && by_mass ? (float)lesser(masses[at], masses[at + 1]) : (float)to_x;
      pyramid->z_links[at] =
          to_z && by_mass ? (float)lesser(masses[at], masses[below]) : (float)to_z;
    }
  }
}

static void weigh(RippleTile *tile, int level, const Kernels *kernels) {
  Pyramid *pyramid = tile->pyramid;
  Level own = level_of(level);
  float wet[RIPPLE_SIDE + 2][RIPPLE_STRIDE];
  for (int row = 0; level == 1 && row < RIPPLE_SIDE + 2; row++)
    for (int column = 0; column < RIPPLE_SIDE + 2; column++)
      wet[row][column] = (float)!tile->land[row][column];
  pyramid_fetch_border(tile, offsetof(Pyramid, flags), own, 1);
  open_links(pyramid, own, false);
  for (int row = 0; row < own.side; row++)
    for (int column = 0, at = own.first + row * own.stride; column < own.side; column++, at++)
      pyramid->inverse_masses[at] = (float)(pyramid->flags[at] & CELL_IS_WET);
  kernels->pass_pyramids(&(PyramidPass){&tile, PYRAMID_WEIGH, level, .wet = &wet[1][1]}, 0, 1);
}

/* Where all four links round a corner are open, each gives up a part of itself to the two across
 * the corner, which makes rings round. */
static void set_links(RippleTile *tile, int level) {
  Pyramid *pyramid = tile->pyramid;
  Level own = level_of(level);
  float *x = pyramid->x_links, *z = pyramid->z_links, *corner = pyramid->corner_links;
  pyramid_fetch_border(tile, offsetof(Pyramid, masses), own, sizeof(float));
  open_links(pyramid, own, true);
  for (int row = -1; row < own.side; row++)
    for (int column = -1, at = own.first + row * own.stride - 1; column < own.side; column++, at++)
      corner[at] = PYRAMID_CORNER *
                   (float)lesser(lesser(x[at], x[at + own.stride]), lesser(z[at], z[at + 1]));
  for (int row = -1; row < own.side; row++) {
    for (int column = -1, at = own.first + row * own.stride - 1; column < own.side;
         column++, at++) {
      if (row >= 0) x[at] -= corner[at - own.stride] + corner[at];
      if (column >= 0) z[at] -= corner[at - 1] + corner[at];
      if (row >= 0 && column >= 0)
        pyramid->inverse_masses[at] = pyramid->masses[at] > 0 ? 1 / pyramid->masses[at] : 0;
    }
  }
}

static bool is_open(const RippleTile *tile) {
  for (int i = 0; i < 9; i++) {
    const RippleTile *other = tile->around[i / 3][i % 3];
    if (!other || other->land_runs.count) return false;
  }
  return true;
}

void pyramid_survey(Ripples *ripples, const Kernels *kernels) {
  bool any = false;
  ARRAY_EACH (each, &ripples->tiles) {
    RippleTile *tile = *each;
    if (!tile->is_stale) continue;
    if (!tile->pyramid)
      tile->pyramid = memset(pool_take(&ripples->pyramids, sizeof(Pyramid), RIPPLE_MOST_TILES), 0,
                             sizeof(Pyramid));
    tile->pyramid->is_open = is_open(tile), any = true;
  }
  for (int level = 1; any && level <= PYRAMID_TOP; level++) {
    ARRAY_EACH (tile, &ripples->tiles)
      if ((*tile)->is_stale) find_flags(*tile, level);
    ARRAY_EACH (tile, &ripples->tiles)
      if ((*tile)->is_stale) weigh(*tile, level, kernels);
    /* At the top, a stale tile's mass is in its neighbours' links. */
    ARRAY_EACH (tile, &ripples->tiles)
      if ((*tile)->is_stale || level == PYRAMID_TOP) set_links(*tile, level);
  }
  ARRAY_EACH (tile, &ripples->tiles) (*tile)->is_stale = false;
}
