/* Cascaded shadow maps. Each cascade is a square of fixed size, snapped to its own texels in the
 * world, so that edges hold still while the camera moves. */
#pragma once

#include "render/frame.h"

int shadows_cascade_count(Quality quality);
TargetShape shadows_shape(Quality quality);
/* Places the cascades, and publishes them for shaders/lib/shadow.glsl. */
void shadows_fit(Frame *frame);
void shadows_draw(Frame *frame, const Programs *programs);
/* What lets light through goes into maps of its own. Each texel adds up the optical depth of all
 * such things, and that times their depth, which gives where they are on average. */
void shadows_draw_partial(Frame *frame, const Programs *programs);
