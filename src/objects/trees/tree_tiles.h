/* A cache of the trees round the eye, as a quadtree of tiles, and the choice of those that show.
 *
 * Far off, a wood is thinned and the trees that remain are wider. Of every four cells one stands
 * for the rest, of every four of those one again, and so on. So a tile of any size holds the same
 * number of trees, and twice the distance adds the same number again. Each tree has its own
 * distance at which it dwindles away, so no line shows and none pops. */
#pragma once

#include "objects/trees/trees.h"
#include "render/view.h"

/* Matches find_tree in shaders/trees/tree.glsl. */
typedef struct SeenTree {
  float root[3], height; /* From the eye. */
  float turn[2], lean[2];
  float variant, quirk;
  float pixels;   /* How tall it is. */
  float widening; /* How many cells' width it stands for; it falls to 0 as the tree goes. */
} SeenTree;

typedef ARRAY(SeenTree) SeenTrees;

typedef struct TreeSearch {
  const View *view;
  double thinning; /* The distance from which the wood is thinned. */
  double reach;
  double margin; /* How far out of view a tree may be, in its own heights. */
  double round;  /* Those that are nearer than this are taken wherever they are. */
  double detail; /* Multiplies a tree's pixels. In a shadow map those are texels. */
} TreeSearch;

typedef struct FoundTile {
  const struct TreeTile *tile;
  double nearest;
  bool is_cut; /* By an edge of the view. */
} FoundTile;

/* All-zero is empty. */
typedef struct TreeTiles {
  uint64_t layout;
  int64_t turn;
  ARRAY(struct TreeTile *) roots;
  ARRAY(Tree) placed;
  TreeSearch search;
  ARRAY(FoundTile) found; /* By the last search, and not yet taken; the nearest is last. */
  SeenTrees unsorted;
} TreeTiles;

/* Once for each frame: forgets what is out of date or has long gone unused. */
void tree_tiles_tidy(TreeTiles *tiles, const Object *object);
/* Replaces `seen` with the nearer of the trees that the search finds, nearest first: those that
 * were placed, all that are within `near`, and some more. */
void tree_tiles_search(TreeTiles *tiles, const Object *object, TreeSearch search, double near,
                       SeenTrees *seen);
/* Adds the rest, which are far more, and only roughly in order. */
void tree_tiles_add_rest(TreeTiles *tiles, SeenTrees *seen);
void tree_tiles_free(TreeTiles *tiles);
