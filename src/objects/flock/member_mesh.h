/* The mesh of an animal of length 1, which its vertex shader scales and moves.
 */
#pragma once

#include "objects/flock/flock_data.h"

/* Level 0 is the finest, and the last is for members a few pixels long. Only a fish's spindle is
 * simpler than the level before it. */
enum { MEMBER_COARSE = 2, MEMBER_SPINDLE, MEMBER_DETAIL_LEVELS = 5 };

/* `along` runs from the nose (0) to the tail's tips (1), y is up and z to the right. */
typedef struct MemberVertex {
  float along, y, z, part;
  float normal[3];
  float flank; /* -1 on the belly and 1 on the back; on a fin or a wing, a way across it. */
} MemberVertex;

typedef struct MemberMesh {
  const MemberShape *shape;
  ARRAY(MemberVertex) vertices;
  Indices indices;
} MemberMesh;

void fish_mesh_build(MemberMesh *mesh, int level);
void shark_mesh_build(MemberMesh *mesh, int level);
void bird_mesh_build(MemberMesh *mesh, int level);
void butterfly_mesh_build(MemberMesh *mesh, int level);

static inline void member_mesh_build(MemberMesh *mesh, FlockLook look, int level) {
  switch (look) {
  case LOOK_BIRD: bird_mesh_build(mesh, level); break;
  case LOOK_BUTTERFLY: butterfly_mesh_build(mesh, level); break;
  case LOOK_SHARK: shark_mesh_build(mesh, level); break;
  default: fish_mesh_build(mesh, level);
  }
}
