/* A fish of length 1 and height 1, nose toward +x, for shaders/flock/fish.vert to scale and flex.
 */
#pragma once

#include "gpu/geometry.h"

enum { FISH_DETAIL_LEVELS = 3, FISH_INSTANCE_VECTORS = 3 };

/* Level 0 is the finest. */
void fish_mesh_create(Geometry *geometry, int level);
