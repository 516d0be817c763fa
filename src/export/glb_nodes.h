/* The nodes of a glTF, and how they move from frame to frame. What holds still takes no room. A
 * node that comes late or goes early has a scale of 0 while it is away. */
#pragma once

#include "base/affine.h"
#include "export/glb.h"

typedef enum TrackKind {
  TRACK_PLACE,
  TRACK_TURN,
  TRACK_SCALE,
  TRACK_WEIGHTS,
  TRACK_FOV,
  TRACK_KINDS
} TrackKind;

typedef struct Track {
  float *values;                     /* Only the first key's, until one differs. */
  int width, first, count, capacity; /* Numbers in a key; the first's frame; and counts of keys. */
  bool varies;
} Track;

/* Indices are -1 for none. */
typedef struct GlbNode {
  char *name;
  int mesh, skin, camera, light;
  int first_child, next_sibling;
  Track tracks[TRACK_KINDS];
} GlbNode;

typedef struct GlbNodes {
  ARRAY(GlbNode) all;
  int frame, frames; /* The present one, and the most that there will be. */
  double fps;
  size_t bytes; /* Of the keys. */
} GlbNodes;

/* Takes the name over, and returns the index. */
int glb_node_add(GlbNodes *nodes, Glb *glb, int parent, char *name);
/* These two are called in every frame of a node's life, or in none. */
void glb_node_place(GlbNodes *nodes, int node, Affine place);
void glb_node_key(GlbNodes *nodes, int node, TrackKind kind, const double *values, int width);
/* Once `frame` is past the last. The nodes must last until the file is written. */
void glb_nodes_finish(GlbNodes *nodes, Glb *glb);
void glb_nodes_free(GlbNodes *nodes);
