/* Where grass lies flat, and which way, anywhere in the world.
 *
 * Only tiles that have been stepped on exist. Nothing decays: one counter, `recovered`, rises by 1
 * in each recovery time, and a cell keeps the count at which it will be upright again. Its flatness
 * is whatever is left of that. */
#pragma once

#include "base/pool.h"
#include "base/vector.h"

#include <stdint.h>

enum { TRAMPLE_SIDE = 32 /* cells in a tile */, TRAMPLE_MOST_TILES = 16384 };
#define TRAMPLE_CELL 0.125 /* m */

typedef struct TrampleTile {
  int64_t x, z;
  double base;   /* What `upright_at` is counted from. */
  double lasts;  /* The count at which all of it is upright. */
  uint64_t hash; /* Of every stamp that has touched it. */
  float upright_at[TRAMPLE_SIDE][TRAMPLE_SIDE];
  int8_t direction[TRAMPLE_SIDE][TRAMPLE_SIDE][2]; /* A vector, since an angle would not filter. */
} TrampleTile;

/* All-zero is an untouched field. */
typedef struct Trample {
  ARRAY(TrampleTile *) tiles; /* Sorted by z, then x. */
  Pool pool;
  double recovered;
  int sweep; /* The next tile to check for having recovered. */
} Trample;

/* Flattens the shape that a disc sweeps: fully along its path, falling linearly to nothing at
 * `radius`. Blades are laid along the path, or outward if it has no length. When there are too many
 * tiles, the one nearest to recovery makes room. */
void trample_stamp(Trample *trample, Vec2 from, Vec2 to, double radius);
/* `share` of the recovery time passes. */
void trample_recover(Trample *trample, double share);
/* From 0, upright, to 1, flat. */
double trample_flatness(const Trample *trample, double x, double z);
const TrampleTile *trample_find(const Trample *trample, int64_t x, int64_t z);
void trample_free(Trample *trample);
