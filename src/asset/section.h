/* What a mesh encloses at one height, as a ship's waterlines are drawn. */
#pragma once

#include "asset/mesh.h"

enum { CONTOUR_STATIONS = 16, SECTION_SIDE = 96 };

/* Its stations are closer toward the ends: the cosines of evenly spaced angles. */
typedef struct Contour {
  float y, first_x, last_x;
  float area;                       /* 0 where nothing is enclosed. */
  float sides[CONTOUR_STATIONS][2]; /* The least and the greatest z. */
} Contour;

/* Cells of a grid over the mesh's bounds. */
typedef struct Region {
  bool cells[SECTION_SIDE * SECTION_SIDE];
} Region;

/* Of the things that the mesh encloses at this height, traces the one that has the most cells in
 * `wanted`. Those that it covers go to `found`, unless that is NULL. A thing that has no floor
 * under it, or that a contour would fit badly, gives an area of 0. */
Contour section_contour(const Mesh *mesh, double y, const Region *wanted, Region *found);
bool contour_holds(const Contour *contour, double x, double z);
