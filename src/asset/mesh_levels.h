/* Simpler versions of a mesh, for far away. They use the mesh's own vertices. */
#pragma once

#include "asset/mesh.h"

enum { MOST_MESH_LEVELS = 8 };

typedef struct IndexRange {
  int first, count;
} IndexRange;

typedef struct MeshLevel {
  double error;    /* About how far its surface may be from the mesh's, in the mesh's own units. */
  int index_count; /* Of all its parts. */
  IndexRange *parts; /* For each part of the mesh. */
} MeshLevel;

/* Level 0 is the mesh itself. Each one after it has fewer triangles and no smaller an error. */
typedef struct MeshLevels {
  ARRAY(uint32_t) indices; /* The mesh's own, and then the other levels'. */
  MeshLevel levels[MOST_MESH_LEVELS];
  int count;
} MeshLevels;

/* It is slow enough to be worth keeping. */
MeshLevels mesh_levels_make(const Mesh *mesh);
void mesh_levels_free(MeshLevels *levels);
