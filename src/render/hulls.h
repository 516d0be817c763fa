/* Open boats, inside which there is no water. shaders/lib/hulls.glsl gets the nearest. */
#pragma once

#include "asset/basin.h"
#include "render/frame.h"

/* In DrawType.hulls, for a type that has the feature HULLS. `place` takes the basin's own space to
 * the eye's. */
void frame_add_hull(const Frame *frame, const Basin *basin, Affine place);
/* Whether the eye is inside one. It is known from DrawType.describe on. */
bool frame_eye_is_dry(const Frame *frame);

typedef struct Hulls Hulls;

Hulls *hulls_create(void);
void hulls_destroy(Hulls *hulls);
/* Asks every drawing for its own. */
void hulls_publish(Hulls *hulls, Frame *frame);
