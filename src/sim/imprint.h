/* The hollow that a hull makes in calm water, with x toward its bow and z to its right. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

enum { IMPRINT_SIDE = 32, IMPRINT_DEEPEST = 255 };

typedef struct Imprint {
  int columns, rows;
  Vec2 first, spacing; /* In metres: the middle of the first cell, and the size of each. */
  uint8_t depths[IMPRINT_SIDE][IMPRINT_SIDE]; /* By z, then x. */
} Imprint;

static inline Vec2 imprint_size(const Imprint *imprint) {
  return (Vec2){imprint->columns * imprint->spacing.x, imprint->rows * imprint->spacing.y};
}
