/* What a compositor wants beside the light: a matte in place of the sky, and each pixel's depth,
 * normal and object. */
#pragma once

#include "render/frame.h"

/* With Shot.no_sky: from here on, the alpha of the scene's light is the share that is covered. */
void matte_programs(Frame *frame, Programs *programs);
void matte_draw(Frame *frame, const Programs *programs);

/* With Shot.has_layers: fills in renderer_layers. */
void layers_programs(Frame *frame, Programs *programs);
void layers_draw(Frame *frame, const Programs *programs);
