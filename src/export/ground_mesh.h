#pragma once

#include "world/exhibit.h"

/* A ground's mesh, which is fine under and near the box, and ever coarser for a kilometre round it.
 * Its x and z are measured from the box's middle. */
void ground_mesh_make(Mesh *mesh, const Exhibit *ground, Box box);
