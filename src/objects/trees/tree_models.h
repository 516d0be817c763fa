/* A wood's few different trees on the GPU: their quads, their leaves' image, and their impostors.
 *
 * The quads of every variant are in one list, which the vertex shader reads, so that one draw has
 * trees of them all. An impostor is a picture of a tree from one of several sides and heights. It
 * holds shade, depth and normals but no color, so it is lit as the mesh is. */
#pragma once

#include "objects/trees/tree_mesh.h"
#include "render/frame.h"

/* Meshes are drawn in this many batches, by their size in the picture. */
enum { TREE_BATCHES = 6 };

/* All-zero is empty. */
typedef struct TreeModels {
  uint64_t shape; /* The hash of the form that they were made for. */
  Species species;
  Texture corners, leaves;
  struct QuadRun {
    int first, count;
  } quads[TREE_BATCHES][TREE_PARTS]; /* Each variant has a run of this many, one after another. */
  Geometry geometry;
  RenderTarget impostors;
  Vec2 half_frame; /* Half the width and the height that an impostor shows, in tree heights. */
  double radius;   /* Of a ball round a tree's middle that holds it, likewise. */
} TreeModels;

/* The side of an impostor, in texels. */
int tree_impostor_side(Quality quality);
/* The batch for a tree that is so many pixels tall. */
int tree_batch(double pixels);
/* Makes them anew. `bakers` is the first of two slots, with the programs that draw each part into
 * the impostors. */
void tree_models_grow(TreeModels *models, const Frame *frame, const TreeForm *form,
                      const Programs *programs, int bakers);
/* Draws one part of `count` trees with the program in use. */
void tree_models_draw(const TreeModels *models, const Program *program, DrawState state,
                      TreePart part, int batch, int count);
void tree_models_free(TreeModels *models);
