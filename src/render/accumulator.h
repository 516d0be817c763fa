/* The light that reaches the film: through a lens with a depth of field, and summed over the
 * samples that make one frame. Each sample sees a slightly different place in each pixel, and its
 * own moment, so their mean has smooth edges and motion blur, in memory that does not grow with
 * them. */
#pragma once

#include "render/frame.h"

/* Moves the frame's view by the sample's part of a pixel. */
void accumulator_shift(Frame *frame);
void accumulator_programs(Frame *frame, Programs *programs);
/* Takes in the drawn scene, and leaves the light so far in `light` and `volume_light`. */
void accumulator_add(Frame *frame, const Programs *programs);
