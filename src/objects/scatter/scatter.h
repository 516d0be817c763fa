/* Rocks, or copies of an author's mesh, strewn over a ground without end.
 *
 * The ground is divided into square cells, each of which holds one piece or none. A piece is a pure
 * function of its cell and the parameters, so nothing is stored and any region can be asked for. */
#pragma once

#include "world/appearance.h"

typedef struct Placement {
  double x, z, size;
} Placement;

typedef struct ScatterParams {
  Ref ground;
  double density;
  Vec2 size, heights, slopes;
  double coverage, patch_size;
  RecordList placed;
  double sink, tilt, stretch;
  Appearance appearance;
  double angularity, moss, lichen;
  Color rock_color, moss_color, lichen_color;
} ScatterParams;

typedef struct Scatter {
  uint64_t layout; /* A hash of all that decides where the pieces are. */
} Scatter;

typedef struct Piece {
  Ball ball;         /* Holds the whole piece. */
  Axes axes;         /* Where the mesh's own axes go, about the middle of its bounds. */
  GroundPoint under; /* The ground at the ball's center. */
  uint64_t quirks;
  bool is_placed;
} Piece;

/* NULL for none. */
const Object *scatter_ground(const Object *object);
/* The side of a cell; infinite at a density of 0. */
double scatter_cell(const ScatterParams *params);
/* False if the cell is empty. */
bool scatter_piece(const Object *object, int64_t column, int64_t row, Piece *piece);
Piece scatter_placed_piece(const Object *object, int index);

extern const ObjectType scatter_type;
