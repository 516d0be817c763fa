/* What a water publishes for the plants that sway in it: its few strongest cycloids, and a small
 * map of the flow that a generated sea makes along the bed round the eye. */
#pragma once

#include "objects/water/water_drawing.h"

void sway_publish(const Frame *frame, const Drawing *drawing);
