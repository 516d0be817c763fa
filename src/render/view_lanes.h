/* view_sees_ball for four balls at once, for the loops that cull a hundred thousand things. */
#pragma once

#include "render/view.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

typedef struct ViewLanes {
  Lanes3 normals[VIEW_SIDES];
  Lanes offsets[VIEW_SIDES];
} ViewLanes;

LANES_INLINE ViewLanes view_lanes(const View *view) {
  ViewLanes sides;
  for (int side = 0; side < VIEW_SIDES; side++) {
    sides.normals[side] = lanes3_of(view->sides[side]);
    sides.offsets[side] = lanes_of(view->sides[side][3]);
  }
  return sides;
}

LANES_INLINE Mask view_sees_balls(const ViewLanes *sides, Lanes3 centers, Lanes radii) {
  Mask is_seen = ~(Mask){0};
#pragma GCC unroll 6
  for (int side = 0; side < VIEW_SIDES; side++)
    is_seen &= lanes3_dot(centers, sides->normals[side]) + sides->offsets[side] >= -radii;
  return is_seen;
}
