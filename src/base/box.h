/* Boxes along the axes, as bounds. */
#pragma once

#include "base/affine.h"

typedef struct Box {
  Vec3 low, high;
} Box;

#define BOX_EMPTY ((Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Vec3 box_middle(Box box) { return vec3_mix(box.low, box.high, 0.5); }
static inline double box_radius(Box box) { return vec3_distance(box.low, box_middle(box)); }

static inline Box box_union(Box a, Box b) {
  return (Box){
      {lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
      {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline Box box_with(Box box, Vec3 point) { return box_union(box, (Box){point, point}); }

static inline Box box_grown(Box box, double by) {
  return (Box){vec3_sub(box.low, (Vec3){by, by, by}), vec3_add(box.high, (Vec3){by, by, by})};
}

/* The box round one that has been moved. */
static inline Box box_placed(Box box, Affine place) {
  Box placed = BOX_EMPTY;
  for (int corner = 0; corner < 8; corner++)
    placed = box_with(placed, affine_point(place, (Vec3){(corner & 1 ? box.high : box.low).x,
                                                         (corner & 2 ? box.high : box.low).y,
                                                         (corner & 4 ? box.high : box.low).z}));
  return placed;
}
