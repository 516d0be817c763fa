/* Grass's drawing half. The benchmark uses the parts to draw its baseline with the same shaders. */
#pragma once

#include "objects/grass/grass_tiles.h"
#include "render/frame.h"

extern const DrawType grass_draw_type;

/* Draws the given blocks of blades, all with the finest mesh. `field` says how they thin out. */
void grass_draw_blocks(Frame *frame, Drawing *drawing, const GrassField *field,
                       const GrassBlocks *blocks);
