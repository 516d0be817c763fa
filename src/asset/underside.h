/* A mesh as the water meets it: the height of its lowest surface, over a grid on its bounds. */
#pragma once

#include "asset/mesh.h"

enum { UNDERSIDE_SIDE = 32 };

typedef struct Underside {
  float heights[UNDERSIDE_SIDE][UNDERSIDE_SIDE]; /* By z, then x; infinite where it has none. */
} Underside;

/* Of only what is over a height. */
void underside_find(Underside *underside, const Mesh *mesh, double over);
/* Of all of it. It is worked out when first asked for, and lasts as long as the mesh. */
const Underside *mesh_underside(const Mesh *mesh);

/* The point of the underside in the middle of a cell. */
static inline Vec3 underside_point(const Mesh *mesh, int column, int row) {
  return (Vec3){mix(mesh->low.x, mesh->high.x, (column + 0.5) / UNDERSIDE_SIDE),
                mesh_underside(mesh)->heights[row][column],
                mix(mesh->low.z, mesh->high.z, (row + 0.5) / UNDERSIDE_SIDE)};
}
