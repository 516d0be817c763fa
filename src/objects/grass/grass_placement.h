/* Lists the plants of a block for one pass. The shader decides which of them show, and this leaves
 * out those that cannot. */
#pragma once

#include "objects/grass/sowing.h"

/* Adds to `plants`. With no view, it adds every plant of the block, and needs no sowing. */
void grass_place(const GrassField *field, const View *view, const GrassPlot *plot, Sowing *sowing,
                 PlacedPlants *plants);
