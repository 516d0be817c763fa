/* A fish of length 1, for shaders/flock/fish.vert to scale and flex. */
#pragma once

#include "gpu/geometry.h"
#include "objects/flock/fish_shape.h"

enum { FISH_DETAIL_LEVELS = 4, FISH_INSTANCE_VECTORS = 3 };

/* Level 0 is the finest. The last is a flat cut-out, for fish a few pixels long. */
void fish_mesh_create(Geometry *geometry, const FishShape *shape, int level);
