/* One tree as quads of bark and of leaves, 1 m tall, and the pieces that it is built from.
 *
 * Each quad says how many pixels tall the tree must be for it to show, and shrinks away before
 * that. Twigs go first. Sprays of leaves go in a random order while the rest grow to keep the cover
 * (Cook and others 2007). A limb that is a few pixels wide is a ribbon that faces the viewer. */
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "objects/trees/tree_form.h"

/* From this many pixels tall a tree has all its leaves, and under the second it loses no more.
 * shaders/trees/corner.glsl has the same. */
#define FULL_LEAF_PIXELS 480.0
#define LEAST_LEAF_PIXELS 140.0

/* Matches Corner in shaders/trees/corner.glsl. */
typedef struct TreeVertex {
  float position[3], u;
  float normal[3], v;    /* A leaf has the normal of its bough as a whole. */
  float anchor[3], from; /* What it shrinks to, and the pixels from which it shows. */
  float give;            /* How far a wind moves it, beyond the trunk's own bending. */
  float open;            /* The share of the sky that it sees. */
  float tint;            /* From 0 to 1, and much the same over a bough; under 0 it is dead. */
  float flutter;
} TreeVertex;

typedef struct TreeQuad {
  TreeVertex corners[4]; /* Two rows of two. */
} TreeQuad;

typedef ARRAY(TreeQuad) TreeQuads;
typedef enum TreePart { PART_BARK, PART_LEAVES, TREE_PARTS } TreePart;

typedef struct TreeMesh {
  TreeQuads parts[TREE_PARTS];
  /* The same limbs as the bark's. A corner is at its anchor, its normal runs along the limb, and
   * its tint is how far it goes to one side. */
  TreeQuads ribbons;
} TreeMesh;

/* A card of the leaves' image, which grows from `base` along `along`. */
typedef struct Spray {
  Vec3 base, along, across; /* The last two are as long as its sides. */
  Vec3 outward;
  double tint;
} Spray;

/* Adds a tube through the points. */
void tree_mesh_add_limb(TreeMesh *mesh, const TrunkPoint *points, int count);
void tree_mesh_add_spray(TreeMesh *mesh, Spray spray, Random *random);
/* Shades it, and sorts its quads. */
void tree_mesh_finish(TreeMesh *mesh);
/* Adds to `shown` the quads that a tree needs while it is up to so many pixels tall. */
void tree_mesh_choose(const TreeMesh *mesh, TreePart part, double pixels, TreeQuads *shown);
/* Where a corner is when its tree has the fewest leaves, and so the largest. */
Vec3 tree_vertex_widest(const TreeVertex *vertex, TreePart part);
void tree_mesh_free(TreeMesh *mesh);
