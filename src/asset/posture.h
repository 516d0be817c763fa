/* Where clips put a mesh's nodes and vertices, by the rules of glTF 2.0. */
#pragma once

#include "asset/mesh.h"

enum { NO_CLIP = -1, EVERY_CLIP = -2, MOST_CLIP_LAYERS = 4 };

typedef struct ClipLayer {
  int clip;       /* NO_CLIP is the mesh at rest. */
  double seconds; /* Into the clip. Unless it loops, beyond its keys the nearest holds. */
  double share;   /* How far it replaces the layers before it. The first does so wholly. */
  bool loops;
  bool in_step; /* With EVERY_CLIP, each plays a whole number of times while the longest plays once.
                 */
} ClipLayer;

/* With no layers, the mesh is at rest. */
typedef struct ClipMix {
  ClipLayer layers[MOST_CLIP_LAYERS];
  int count;
} ClipMix;

/* An item for each of the rig's nodes, joints and weights, in the mesh's own space. */
typedef struct Posture {
  Affine *nodes, *joints;
  double *weights;
} Posture;

/* Of EVERY_CLIP, the longest's. */
double clip_seconds(const Rig *rig, int clip);

Posture posture_make(const Rig *rig, const ClipMix *clips);
/* About how many Lua instructions that takes. */
double posture_work(const Rig *rig, const ClipMix *clips);
void posture_free(Posture *posture);
/* One item of Posture.nodes. For a node that no clip moves, it allocates nothing. */
Affine posture_node(const Rig *rig, const ClipMix *clips, int node);

/* The rest need a mesh that has clips. This gives an item for each vertex; the caller frees it. */
MeshVertex *posture_vertices(const Posture *posture, const Mesh *mesh);
/* Gives a box round each part, for far less work, and returns one round them all. `parts` may be
 * NULL. */
Box posture_bounds(const Posture *posture, const Mesh *mesh, Box *parts);
/* Fills in Mesh.joint_boxes and Mesh.most_joints. */
void posture_prepare(Mesh *mesh);
