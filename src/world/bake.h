/* The maps that a type declares for --bake: numbers over a square of the ground, or over all
 * directions. In a map of a square, x grows to the right and z downward, and a texel's value is
 * that at its middle. */
#pragma once

#include "world/world.h"

/* One map of one object, at one time. */
typedef struct Bake {
  Object *object;
  const struct BakeMap *map;
  int width, height;
  double time, blend; /* `blend` runs from the tick before (0) to the latest (1). */

  /* The square that the user asks for, with a side of 0 for none. `plan` has the last word. */
  Vec2 center;
  double side;
  /* `plan` fills these in. They hold for every frame, so that frames share one scale. */
  double low, high; /* Bounds on every value. A PNG's 0 and 65535 stand for them. */
  bool tiles;       /* Its opposite edges meet. */

  float *texels; /* Rows from the top, with as many floats in a texel as the map has channels. */
  Report *report;
} Bake;

typedef struct BakeMap {
  const char *name, *doc;
  const char *unit;  /* Of its values, or NULL. */
  int channels;      /* 1 or 3. */
  bool takes_square; /* The user may say which. */
  bool is_panorama;
  bool is_still; /* The clock does not change it. */
  /* Reports why this object cannot give the map. */
  bool (*plan)(Bake *bake);
  /* NULL where DrawType.bake does it on the GPU. */
  void (*fill)(Bake *bake);
} BakeMap;

#define MAPS(rows) .maps = (rows), .map_count = COUNT_OF(rows)

/* The point of the ground that the middle of a texel is over. */
static inline Vec2 bake_point(const Bake *bake, int column, int row) {
  return (Vec2){bake->center.x + bake->side * ((column + 0.5) / bake->width - 0.5),
                bake->center.y + bake->side * ((row + 0.5) / bake->height - 0.5)};
}
