/* Which parts of a field to draw.
 *
 * The ground is cut into tiles, and a plant is known by its tile and its rank there. Distance keeps
 * only the first few ranks, so a far tile is the near one less a suffix, and nothing ever moves.
 * Far tiles are gathered into square blocks, so that the ground is looked at in few places. */
#pragma once

#include "objects/grass/grass.h"
#include "render/pattern.h"
#include "render/view.h"

#define GRASS_TILE 1.0 /* m */

typedef struct GrassBlock {
  int64_t x, z; /* Of its first tile. */
  int side;     /* In tiles; a power of two. */
  double distance;
  GroundPoint plane; /* The ground at its center, */
  double spread;     /* and how far the ground may be above or below that plane. */
} GrassBlock;

typedef ARRAY(GrassBlock) GrassBlocks;

/* Where the random beds are. */
typedef struct GrassBeds {
  const Pattern *pattern;
  double level;         /* Grass grows where the pattern is under this. */
  double period, shift; /* Of the pattern, in metres and in periods. */
} GrassBeds;

/* One kind of plant, as one pass sees it. */
typedef struct GrassField {
  const Object *ground; /* NULL for level ground at height 0. */
  uint32_t seed;
  double density; /* Up close, per m². */
  double near;    /* Past this distance the density falls as its inverse square. */
  double far;     /* Nothing is drawn past this. */
  double height;  /* Of the tallest plant. */
  Vec2 heights;   /* Of the ground that it grows on. */
  GrassBeds beds;
  RecordList patches;
} GrassField;

/* For GrassBeds.level, so that about this share of the ground is covered. */
double grass_bed_level(double coverage);
/* Whether the beds, the heights or the patches can thin a block out. */
bool grass_is_patchy(const GrassField *field, const GrassBlock *block);
/* No less than growth_at in shaders/lib/cover.glsl, on ground within `spread` of `at`. */
double grass_most_growth(const GrassField *field, Vec3 at, double spread);
/* Replaces `blocks` with those that the view can see, nearest first. */
void grass_tiles_select(const GrassField *field, const View *view, GrassBlocks *blocks);
