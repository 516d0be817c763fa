/* The space that an open hull keeps water out of: from its floor up to where water would first
 * spill in. */
#pragma once

#include "asset/section.h"

enum { BASIN_LEVELS = 8, MOST_BASINS = 2 /* in a mesh, for twin hulls */ };

/* Between two levels, each number of a contour is interpolated. */
typedef struct Basin {
  Contour levels[BASIN_LEVELS]; /* From the floor up. */
  Box box;
} Basin;

typedef struct Basins {
  int count;
  Basin items[MOST_BASINS];
} Basins;

/* They are worked out when first asked for, and last as long as the mesh. A closed shape has none,
 * because nobody can see into it. */
const Basins *mesh_basins(const Mesh *mesh);
bool basin_holds(const Basin *basin, Vec3 point);
