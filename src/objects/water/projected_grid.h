/* A mesh for endless water: a grid on a screen, cast onto the water's plane, so that triangles
 * follow screen area (Johanson 2004).
 *
 * The screen is not the camera's own. It belongs to a projector that stands over the eye, higher
 * than any wave, looking down, with no roll; so no ray grazes or misses the plane, wherever the
 * camera is. The grid covers just the part of that screen where the camera could see a wave. */
#pragma once

#include "render/view.h"

typedef struct ProjectedGrid {
  bool visible;
  double height;           /* Of the projector over the plane. */
  double crowding;         /* The logarithm of how much closer its last rows are than its first. */
  Vec3 corner, across, up; /* A ray is corner + x across + y up, for x and y from 0 to 1. */
} ProjectedGrid;

/* What the waves do to the plane. */
typedef struct Heaving {
  double reach, sway; /* How far they move it up or down, and sideways. */
  /* Rows that are even on the screen leave out the far waves that give a rough sea its horizon.
   * With a roughness of 1 they spread evenly over each doubling of the distance, out to this far.
   */
  double roughness, outlined_to;
} Heaving;

/* `level` is the plane's height over the eye. Waves move the water by up to `reach` in any
 * direction, and nothing further than `sight` matters. */
ProjectedGrid projected_grid_fit(const View *view, double level, Heaving heaving, double sight);
/* Undoes the casting. The dot products of (x, z, 1) with the first two rows, over that with the
 * third, are the x and y whose ray meets the plane there. */
void projected_grid_invert(const ProjectedGrid *grid, Vec3 rows[3]);
