/* A cache of the pieces round the eye, in square tiles of cells. */
#pragma once

#include "objects/scatter/scatter.h"
#include "render/view.h"

enum { SCATTER_TILE = 8 /* cells a side */, SCATTER_WINDOW = 24 /* tiles a side */ };

typedef ARRAY(Piece) Pieces;

typedef struct ScatterTile {
  int64_t x, z;
  uint64_t layout;
  Vec2 heights; /* Bounds on those of the ground where its pieces may lie. */
  bool is_filled;
  Pieces pieces;
} ScatterTile;

/* All-zero is empty. */
typedef struct ScatterTiles {
  ScatterTile tiles[SCATTER_WINDOW][SCATTER_WINDOW];
} ScatterTiles;

/* How far from the eye the cache can reach. */
double scatter_tiles_reach(const ScatterParams *params);
/* Replaces `seen` with the pieces that are in view and within `reach`, the nearest first and
 * relative to the eye. Those that the author placed are seen at any distance. */
void scatter_tiles_select(ScatterTiles *tiles, const Object *object, const View *view, double reach,
                          Pieces *seen);
void scatter_tiles_free(ScatterTiles *tiles);
