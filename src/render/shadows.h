/* Cascaded shadow maps. Each cascade is a square of fixed size, snapped to its own texels in the
 * world, so that edges hold still while the camera moves. */
#pragma once

#include "render/frame.h"

int shadows_cascade_count(Quality quality);
TargetShape shadows_shape(Quality quality);
/* Places the cascades, and publishes them for shaders/lib/shadow.glsl. */
void shadows_fit(Frame *frame);
void shadows_draw(Frame *frame, const Programs *programs);
