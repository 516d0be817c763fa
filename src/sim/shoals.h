/* One train of waves over a sea bed without end, in tiles that are fixed in the world and made when
 * they are asked for. The world is cut into regions, each one coarse tile that takes its waves from
 * far out. A fine tile takes them from its region, and blends into its neighbors. */
#pragma once

#include "base/memory.h"
#include "base/vector.h"
#include "platform/thread.h"
#include "sim/shoal_march.h"

/* The ground under a water. It is asked from several threads at once. */
typedef struct Seabed {
  const void *ground; /* NULL for none. */
  double (*height)(const void *ground, double x, double z);
  /* Bounds on the height within `reach` along each axis, as (low, high). */
  Vec2 (*range)(const void *ground, double x, double z, double reach);
  double level;
} Seabed;

static inline double seabed_depth(const Seabed *bed, double x, double z) {
  return bed->level - bed->height(bed->ground, x, z);
}

enum { SHOALS_COARSENESS = 16, MOST_SHOAL_TILES = 48 };

typedef struct ShoalTile ShoalTile;

typedef struct Shoals {
  double deep_k, cell;
  Vec2 way;
  double level;             /* Of the water that its tiles are for. A tide may have moved on. */
  ARRAY(ShoalTile *) tiles; /* The latest used first. */
  Mutex *mutex;
} Shoals;

/* A Shoal, with its whole phase. */
typedef struct ShoalPoint {
  double phase, shelter, sill, growth;
  Vec2 k; /* The phase's gradient. */
} ShoalPoint;

/* Make new ones when the ground changes. */
Shoals *shoals_create(double deep_k, Vec2 way, double level);
void shoals_destroy(Shoals *shoals);
/* Several threads may ask at once. `is_coarse` asks the region alone. */
ShoalPoint shoals_at(Shoals *shoals, const Seabed *bed, Vec2 place, bool is_coarse);
/* True if the region alone gives the surf all over a square, or no wave reaches it. */
bool shoals_are_plain(const Shoals *shoals, const Seabed *bed, Vec2 center, double reach);
