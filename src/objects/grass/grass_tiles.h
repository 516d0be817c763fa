/* Which parts of a field to draw.
 *
 * The ground is cut into tiles, and a plant is known by its tile and its rank there. Distance keeps
 * only the first few ranks, so a far tile is the near one less a suffix, and nothing ever moves.
 * Far tiles are gathered into square blocks, so that the ground is looked at in few places. */
#pragma once

#include "objects/grass/ground_cache.h"
#include "render/view.h"

typedef struct GrassBlock {
  GrassPlot plot;
  double distance;
  struct Sowing *sowing;
  int first, count; /* Of its plants in a list, once it is placed. */
} GrassBlock;

typedef ARRAY(GrassBlock) GrassBlocks;

/* One kind of plant, as one pass sees it. */
typedef struct GrassField {
  GrassLand land;
  uint32_t seed;
  double density; /* Up close, per m². */
  double near;    /* Past this distance the density falls as its inverse square. */
  double far;     /* Nothing is drawn past this. */
  double height;  /* No plant is taller, or reaches more than 0.7 of this to the side. */
  double width;   /* Of a usual plant, up close. */
} GrassField;

/* How far a plant's edge can be from its middle: those that remain at a distance are widened. */
static inline double grass_half_width(const GrassField *field, double away) {
  return field->width * greater(away / field->near, 1);
}

/* Replaces `blocks` with those that the view can see, nearest first. */
void grass_tiles_select(const GrassField *field, GroundCache *cache, const View *view,
                        GrassBlocks *blocks);
