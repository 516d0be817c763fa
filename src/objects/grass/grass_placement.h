/* Lists the plants of a block for one pass. None is stored: each comes from a hash of its tile and
 * its rank. The shader decides which of them show, and this leaves out those that cannot. */
#pragma once

#include "objects/grass/grass_tiles.h"

/* Matches find_plant in shaders/grass/plant.glsl. */
typedef struct PlacedPlant {
  float x, z;  /* In the world, modulo PATTERN_PERIOD. */
  float order; /* Its rank, and a fraction that keeps tiles from thinning out in step. */
  uint32_t quirks;
} PlacedPlant;

typedef ARRAY(PlacedPlant) PlacedPlants;

/* Adds to `plants`. With no view, it adds every plant of the block. */
void grass_place(const GrassField *field, const View *view, const GrassPlot *plot,
                 PlacedPlants *plants);
