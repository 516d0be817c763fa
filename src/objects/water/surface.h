/* Drawing a water's surface: from the air, from below, from both at a waterline, and a pool's
 * sides.
 */
#pragma once

#include "objects/water/water_drawing.h"

void surface_programs(Frame *frame, Programs *programs, const Object *water);
/* Fits its grid to the view, and says in `body` where its heights will be. */
void surface_describe(const Frame *frame, const Drawing *drawing, WaterBody *body);
/* Keeps its images on the GPU. */
void surface_keep(const Frame *frame, const Drawing *drawing);
/* Draws its mesh from above into its layer of the heights, so that whether a point is wet agrees
 * with the surface that is seen. */
void surface_draw_heights(Frame *frame, const Drawing *drawing);
void surface_draw(Frame *frame, const Drawing *drawing);
