/* Water as a medium that colors all light in it: which waters are in view, which one the eye is in,
 * and what each does to light, for shaders/lib/water.glsl. */
#pragma once

#include "objects/water/water_drawing.h"

/* Gives each drawing its index, and fills in the frame's view and sight and the waters' block, but
 * for their heights and caustics. */
void medium_describe(Frame *frame, Drawing *const *drawings, int count);
