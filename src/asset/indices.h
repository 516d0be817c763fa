/* The corners of triangles. */
#pragma once

#include "base/memory.h"

typedef ARRAY(uint32_t) Indices;

/* A grid goes in bands this wide, which keeps the vertices that the next row reuses in the GPU's
 * cache. */
enum { GRID_BAND = 14 };

/* Adds the triangles of a grid whose vertices start at `first`, columns + 1 to a row. */
void indices_add_grid(Indices *indices, uint32_t first, int columns, int rows);
