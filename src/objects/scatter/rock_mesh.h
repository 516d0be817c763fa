/* Rocks: balls 1 m across, with slabs broken off them and then weathered. */
#pragma once

#include "gpu/geometry.h"

enum { ROCK_KINDS = 6, ROCK_DETAIL_LEVELS = 4 };

/* Level 0 is the finest. The vertices are those of shaders/scatter/rock.vert. */
void rock_mesh_create(Geometry *geometry, int kind, int level, double angularity,
                      int instance_vectors);
