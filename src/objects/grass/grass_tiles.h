/* Which parts of a field to draw.
 *
 * The ground is cut into tiles, and a plant is known by its tile and its rank there. Distance keeps
 * only the first few ranks, so a far tile is the near one less a suffix, and nothing ever moves.
 * Far tiles are gathered into square blocks, so that the ground is looked at in few places. */
#pragma once

#include "objects/grass/grass_survey.h"
#include "render/view.h"

typedef struct GrassBlock {
  GrassPlot plot;
  double distance;
  int first, count; /* Of its plants in a list, once it is sown. */
} GrassBlock;

typedef ARRAY(GrassBlock) GrassBlocks;

/* One kind of plant, as one pass sees it. */
typedef struct GrassField {
  GrassLand land;
  uint32_t seed;
  double density; /* Up close, per m². */
  double near;    /* Past this distance the density falls as its inverse square. */
  double far;     /* Nothing is drawn past this. */
  double height;  /* Of the tallest plant. */
} GrassField;

/* Replaces `blocks` with those that the view can see, nearest first. */
void grass_tiles_select(const GrassField *field, GrassSurvey *survey, const View *view,
                        GrassBlocks *blocks);
