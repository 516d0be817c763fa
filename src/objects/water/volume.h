/* What is seen inside the water that the eye is in: drifting specks, and shafts of light. */
#pragma once

#include "objects/water/water_drawing.h"

void volume_programs(Frame *frame, Programs *programs);
void volume_draw_specks(Frame *frame, const Drawing *drawing);
void volume_draw_shafts(Frame *frame, const Drawing *drawing);
