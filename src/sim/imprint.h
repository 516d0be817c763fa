/* The hollow that a hull makes in calm water, with x toward its bow and z to its right. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

enum { IMPRINT_SIDE = 32, IMPRINT_DEEPEST = 255 };

typedef struct Imprint {
  int columns, rows;
  Vec2 first, spacing; /* In metres: the middle of the first cell, and the size of each. */
  uint8_t depths[IMPRINT_SIDE][IMPRINT_SIDE]; /* By z, then x. */
  /* The depths blurred and turned over, up to 1, on a grid of its own that is 0 at its edge. */
  Vec2 mound_size;
  float mound[IMPRINT_SIDE][IMPRINT_SIDE + 1]; /* One more, so that four can be read for three. */
} Imprint;

static inline Vec2 imprint_size(const Imprint *imprint) {
  return (Vec2){imprint->columns * imprint->spacing.x, imprint->rows * imprint->spacing.y};
}

static inline Vec2 imprint_middle(const Imprint *imprint) {
  return (Vec2){imprint->first.x + (imprint->columns - 1) * imprint->spacing.x / 2,
                imprint->first.y + (imprint->rows - 1) * imprint->spacing.y / 2};
}

/* Makes the mound from the rest. */
void imprint_raise_mound(Imprint *imprint);
