/* What the ground is like under each block of a field, and what can grow there. Finding that out
 * costs far more than culling does, so it is remembered for the blocks round the eye. */
#pragma once

#include "objects/grass/grass.h"
#include "render/pattern.h"

#define GRASS_TILE 1.0 /* m */

enum { GRASS_BLOCK_SIZES = 7, GROUND_CACHE_WINDOW = 32 /* Blocks. */ };

/* Where the random beds are. */
typedef struct GrassBeds {
  const Pattern *pattern;
  double level;         /* Grass grows where the pattern is under this. */
  double period, shift; /* Of the pattern, in metres and in periods. */
} GrassBeds;

/* All that decides where grass grows. */
typedef struct GrassLand {
  const Object *ground; /* NULL for level ground at height 0. */
  Vec2 heights;         /* Of the ground that it grows on. */
  GrassBeds beds;
  RecordList patches;
} GrassLand;

/* A square of tiles. */
typedef struct GrassPlot {
  int64_t x, z;      /* Of its first tile. */
  int side;          /* In tiles; a power of two. */
  bool is_bare;      /* Surely nothing grows in it. The rest is then not filled in. */
  bool is_patchy;    /* So much is missing that each plant is worth a grass_most_growth. */
  bool nears_limit;  /* Of the heights. */
  GroundPoint plane; /* The ground at its center, */
  double spread;     /* and how far the ground may be above or below that plane. */
} GrassPlot;

/* All-zero is empty. */
typedef struct GroundCache {
  const GrassLand *land;
  uint64_t layout;
  struct CachedPlot *plots;
} GroundCache;

/* For GrassBeds.level, so that about this share of the ground is covered. */
double grass_bed_level(double coverage);
/* No less than growth_at in shaders/lib/cover.glsl, on ground within `spread` of `at`. */
double grass_most_growth(const GrassLand *land, Vec3 at, double spread);
/* Of its plane. */
static inline double grass_plot_height(const GrassPlot *plot, Vec2 place) {
  return plot->plane.height +
         (place.x - ((double)plot->x + plot->side / 2.0) * GRASS_TILE) * plot->plane.slope_x +
         (place.y - ((double)plot->z + plot->side / 2.0) * GRASS_TILE) * plot->plane.slope_z;
}
/* The lowest and the highest that its ground can be. */
Vec2 grass_plot_heights(const GrassPlot *plot);

/* `land` must last as long as plots are asked for. */
void ground_cache_begin(GroundCache *cache, const GrassLand *land);
/* `x` and `z` count blocks of 2^`size` tiles a side. The answer lasts until the next call. */
const GrassPlot *ground_cache_plot(GroundCache *cache, int size, int64_t x, int64_t z);
void ground_cache_free(GroundCache *cache);
