/* Clouds with volume. Rays are marched through them twice in a frame: for the picture's own view at
 * a part of its size, and all round into a small map for water to reflect. */
#pragma once

#include "objects/sky/sky_drawing.h"

/* The clouds repeat over this many metres: CLOUD_TILE in shaders/lib/sky.glsl. */
#define CLOUD_TILE 65536.0

void clouds_programs(Frame *frame, Programs *programs);
/* Where the eye is among the clouds, wrapped to their tile. y is how far the billows have risen. */
Vec3 clouds_offset(const Frame *frame, const Sky *sky);
/* Sets the backdrop, and publishes the map. */
/* As clouds_prepare, with a backdrop that is a panorama as large as the view. */
void clouds_prepare_whole(Frame *frame, Drawing *drawing);
void clouds_prepare(Frame *frame, const Drawing *drawing);
