/* The maps that a type declares for --bake: numbers over a square of the ground, or over all
 * directions. In a map of a square, x grows to the right and z downward, and a texel's value is
 * that at its middle. */
#pragma once

#include "base/exporting.h"
#include "world/world.h"

#define BAKE_OPTION "--bake"

/* One map of one object, at one time. */
typedef struct Bake {
  Object *object;
  const struct BakeMap *map;
  int width, height;
  double time, blend; /* `blend` runs from the tick before (0) to the latest (1). */
  Vec3 sun;           /* Toward whatever casts the shadows. */

  /* The square that the user asks for, with a side of 0 for none. `plan` has the last word. */
  Vec2 center;
  double side;
  /* `plan` fills these in. They hold for every frame, so that frames share one scale. */
  double low, high; /* What a PNG's 0 and 65535 stand for. */
  bool fits_range;  /* Those are to be the least and the greatest of the first frame. */
  bool tiles;       /* Its opposite edges meet. */

  bool is_clipped; /* The file holds nothing outside that range. */
  float *texels;   /* Rows from the top, with as many floats in a texel as the map has channels. */
  const void *context; /* For `fill` to hand to its sampler. */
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

#define MAPS(rows) .maps = IF_EXPORTS(rows), .map_count = IF_EXPORTS(COUNT_OF(rows))

/* Calls `sample` for each texel, from several threads at once, with the point under its middle. */
typedef void BakeSampler(const Bake *bake, Vec2 point, float *texel);
void bake_each(const Bake *bake, BakeSampler *sample);
