/* Grass's drawing half. The benchmark uses the parts to draw its baseline with the same shaders. */
#pragma once

#include "objects/grass/grass_tiles.h"
#include "render/frame.h"

extern const DrawType grass_draw_type;

/* Draws every blade of the given blocks, with the finest mesh. */
void grass_draw_whole(Frame *frame, Drawing *drawing, const GrassBlocks *blocks);
