/* The meshes of every kind of rock at one level of detail. Their vertices are in one list, which
 * shaders/scatter/rock.vert reads, so that one draw has rocks of all kinds. */
#pragma once

#include "gpu/geometry.h"
#include "gpu/texture.h"
#include "objects/scatter/rock_shape.h"

enum { ROCK_DETAIL_LEVELS = 5 };

/* All-zero is empty. */
typedef struct RockMeshes {
  Geometry geometry;
  Texture vertices;
  int vertex_count; /* Of each kind. */
} RockMeshes;

/* Level 0 is the finest. */
void rock_meshes_create(RockMeshes *meshes, int level, double angularity, int instance_vectors);
void rock_meshes_free(RockMeshes *meshes);
