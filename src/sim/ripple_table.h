/* The plain data of ripples.h, which its tiles and its kernel share. */
#pragma once

#include "base/pool.h"
#include "base/vector.h"
#include "sim/kernels.h"

#include <stdint.h>
#include <string.h>

enum {
  RIPPLE_SIDE = 64,                /* Cells in a tile. */
  RIPPLE_STRIDE = RIPPLE_SIDE + 8, /* A row has a border of one cell at each end, and padding. */
  RIPPLE_MOST_TILES = 1024
};

/* A water cell beside land, and how many of its edge and corner neighbours are land. */
typedef struct ShoreCell {
  uint8_t column, row, edges, corners;
} ShoreCell;

typedef struct LandRun {
  uint8_t column, row;
  uint16_t
      length; /* Were it a byte, GCC would clear a run with an instruction that is slow to start. */
} LandRun;

typedef struct RippleTile {
  float skew[7]; /* Aligns each row's first cell, and so the kernel's vectors. */
  float heights[2][RIPPLE_SIDE + 2]
               [RIPPLE_STRIDE]; /* Cell (column, row) is at [row + 1][column + 1]. */
  float unskew[9];
  _Alignas(POOL_ALIGNMENT) float speeds[RIPPLE_SIDE][RIPPLE_SIDE];
  int64_t x, z;
  struct RippleTile *around[3][3]; /* By z, then x; NULL where asleep. */
  struct Pyramid *pyramid;         /* NULL until it has been stepped with dispersion. */
  bool is_stale;   /* The land, or which tiles are awake, has changed since that was surveyed. */
  float most_foam; /* While it is 0, `foam` holds anything. */
  float peak;      /* Its greatest height, as last measured, plus drops since. */
  float edge_peaks[4]; /* Along its sides toward -x, +x, -z and +z. */
  bool open_sides[4];  /* Whether there is any water across each of those. */
  bool land[RIPPLE_SIDE + 2][RIPPLE_SIDE + 2];
  /* With room for the worst, so that a tile is one allocation. Only what is used is touched. */
  struct {
    int count;
    LandRun items[RIPPLE_SIDE * RIPPLE_SIDE / 2];
  } land_runs;
  struct {
    int count;
    ShoreCell items[RIPPLE_SIDE * RIPPLE_SIDE];
  } shore;
  float foam[RIPPLE_SIDE][RIPPLE_SIDE]; /* From 0 to 1. */
} RippleTile;

/* What a substep multiplies by. */
typedef struct RippleWeights {
  float fade, stiffness, blend;
} RippleWeights;

typedef struct RippleRules {
  double cell, speed, damping, smoothing, dt;
  /* Marks the land among a tile's cells and their border, given the place of land[0][0]. May be
   * NULL. */
  void (*find_land)(void *context, Vec2 corner, double cell,
                    bool land[RIPPLE_SIDE + 2][RIPPLE_SIDE + 2]);
  void *context;
  const Kernels *kernels; /* NULL picks the fastest. */
  bool dispersion;        /* Then `speed` is not used. */
  double foam_life;
} RippleRules;

/* All-zero is calm water. */
typedef struct Ripples {
  ARRAY(RippleTile *) tiles; /* Sorted by z, then x. */
  Pool pool, pyramids;
  int current; /* Which buffer of heights is the latest. */
  double cell, courant;
  int substeps;
  uint32_t steps, substeps_taken; /* The second counts only those with dispersion. */
  uint32_t settles_at; /* The step from which the last change of speed is no longer recent. */
  bool overflowed;     /* A tile has had to sleep before it was calm. */
} Ripples;

/* The greatest size among some heights or speeds. The bits of floats that are not negative sort as
 * integers do, which a compiler will vectorise. */
static inline float ripple_greatest(const float *first, int count, size_t stride) {
  int32_t most = 0;
  for (int i = 0; i < count; i++) {
    int32_t bits = 0;
    memcpy(&bits, first + (size_t)i * stride, sizeof bits);
    most = (bits & INT32_MAX) > most ? bits & INT32_MAX : most;
  }
  float greatest = 0;
  memcpy(&greatest, &most, sizeof greatest);
  return greatest;
}
