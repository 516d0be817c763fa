// Triangles and normals for faces that come without them.
#pragma once

#include "asset/reading.h"

// Adds triangles that cover a polygon, which may be concave, as places among its corners. `effort`
// is how many steps it may still take, and it returns false once that has run out.
bool triangulate(const std::vector<Vec3> &corners, std::vector<uint32_t> &triangles,
                 double &effort);

// Gives a normal to each vertex whose own is 0, which must belong to one polygon only. Faces that
// meet at a gentle angle look smooth.
void make_normals(std::vector<MeshVertex> &vertices, const std::vector<uint32_t> &indices);
