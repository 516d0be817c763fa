/* The plain data of pyramid.h, which its survey and its kernels share. */
#pragma once

#include "sim/ripple_table.h"

#include <string.h>

/* Level 0 is the tile's own heights, and the top is one cell. A plane holds levels 1 and up, each
 * with a border of one cell. Its rows are padded, so a kernel may run on past a short one. */
enum { PYRAMID_TOP = 6, PYRAMID_PLANE = 2216 };
_Static_assert(RIPPLE_SIDE >> PYRAMID_TOP == 1 && WIDEST_KERNEL == 8, "as level_of has them");

typedef struct Level {
  int side, stride, first; /* The last is where cell (0, 0) is in a plane. */
} Level;

static inline Level level_of(int level) {
  static const Level levels[PYRAMID_TOP + 1] = {{RIPPLE_SIDE, RIPPLE_STRIDE, RIPPLE_STRIDE + 1},
                                                {32, 40, 48},
                                                {16, 24, 1400},
                                                {8, 16, 1832},
                                                {4, 16, 2000},
                                                {2, 16, 2104},
                                                {1, 16, 2176}};
  return levels[level];
}

/* A cell's links in open water: to each of the four beside it, and to each across a corner. */
#define PYRAMID_EDGE 0.5F
#define PYRAMID_CORNER 0.25F

enum { CELL_IS_WET = 1, CELL_OPENS_TO_X = 2, CELL_OPENS_TO_Z = 4 };

typedef struct Pyramid {
  /* Heights on the way up, and what they add to speeds on the way back. */
  float values[PYRAMID_PLANE], scratch[PYRAMID_PLANE];
  float masses[PYRAMID_PLANE], inverse_masses[PYRAMID_PLANE]; /* A cell all of water has 1. */
  /* To the next cell along x, along z, and across the corner toward both. A closed way has 0. */
  float x_links[PYRAMID_PLANE], z_links[PYRAMID_PLANE], corner_links[PYRAMID_PLANE];
  uint8_t flags[PYRAMID_PLANE];
  bool is_open; /* No land and no sleeping tile is near, so under the top all cells are alike. */
} Pyramid;

typedef enum PyramidStage {
  PYRAMID_GATHER, /* Its values, from the level under it. */
  PYRAMID_BLUR,   /* Its volumes, for the level over it to gather. */
  PYRAMID_SPREAD, /* What the level over it has found. At level 0, into the tile's speeds. */
  PYRAMID_PULL,   /* Blurs that, and adds its own. */
  PYRAMID_WEIGH   /* For the survey: PYRAMID_GATHER, of masses. */
} PyramidStage;

typedef struct PyramidPass {
  RippleTile *const *tiles;
  PyramidStage stage;
  int level;
  float weight;
  int buffer;       /* Of the tiles' heights. */
  const float *wet; /* To weigh level 1: cell (0, 0) of 1 for water, laid out as heights are. */
} PyramidPass;

/* Copies the border of a level from the tiles around, given where a plane is in each Pyramid and
 * the size of its items. That of a sleeping tile is 0. */
static inline __attribute__((always_inline)) void
pyramid_fetch_border(const RippleTile *tile, size_t plane, Level level, ptrdiff_t size) {
  static const float calm[PYRAMID_PLANE];
  const char *from[9];
  for (int i = 0; i < 9; i++) {
    const RippleTile *other = tile->around[i / 3][i % 3];
    from[i] =
        (other ? (const char *)other->pyramid + plane : (const char *)calm) + level.first * size;
  }
  char *to = (char *)tile->pyramid + plane + level.first * size;
  const ptrdiff_t down = level.stride * size, end = level.side * size, last = end - size,
                  last_row = (level.side - 1) * down;
  memcpy(to - down, from[1] + last_row, (size_t)end);
  memcpy(to + last_row + down, from[7], (size_t)end);
  memcpy(to - down - size, from[0] + last_row + last, (size_t)size);
  memcpy(to - down + end, from[2] + last_row, (size_t)size);
  memcpy(to + last_row + down - size, from[6] + last, (size_t)size);
  memcpy(to + last_row + down + end, from[8], (size_t)size);
  for (ptrdiff_t row = 0; row <= last_row; row += down) {
    memcpy(to + row - size, from[3] + row + last, (size_t)size);
    memcpy(to + row + end, from[5] + row, (size_t)size);
  }
}
