/* The spray over a generated sea, and the bubbles under its breakers. */
#pragma once

#include "objects/water/water_drawing.h"

void spume_programs(Frame *frame, Programs *programs, const Object *water);
/* Whether the sea is rough enough for any. */
bool spume_shows(const Drawing *drawing);
void spume_draw(Frame *frame, const Drawing *drawing);
