/* Which blades to draw.
 *
 * The ground is cut into tiles, and a blade is known by its tile and its rank there. Distance keeps
 * only the first few ranks, so a far tile is the near one less a suffix, and nothing ever moves.
 * Far tiles are gathered into square blocks, so that draw calls stay few. */
#pragma once

#include "render/view.h"
#include "scene/world.h"

#define GRASS_TILE 1.0 /* m; TILE in shaders/grass/plant.glsl */

typedef struct GrassBlock {
  int64_t x, z; /* Of its first tile. */
  int side;     /* In tiles; a power of two. */
  int ranks;    /* Drawn in each tile. */
  double distance;
} GrassBlock;

typedef ARRAY(GrassBlock) GrassBlocks;

/* Where the random beds are: growth_at in shaders/lib/cover.glsl. */
typedef struct GrassBeds {
  double coverage, period, shift;
} GrassBeds;

typedef struct GrassField {
  const Object *ground; /* NULL for level ground at height 0. */
  double density;       /* Up close, per m². */
  double near;          /* Past this distance the density falls as its inverse square. */
  double far;           /* Nothing is drawn past this. */
  double height;        /* Of the tallest blade. */
  Vec2 heights;         /* Of the ground that it grows on. */
  GrassBeds beds;
} GrassField;

/* Replaces `blocks` with those that the view can see, nearest first. */
void grass_tiles_select(const GrassField *field, const View *view, GrassBlocks *blocks);
