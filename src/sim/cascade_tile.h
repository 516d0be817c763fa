/* What a cascade's kernel reads and writes. */
#pragma once

#include <stdint.h>

enum {
  CASCADE_SIDE = 128,                 /* Texels. */
  CASCADE_MODES = 48,                 /* Along each axis: from -24 to 23 waves across the tile. */
  CASCADE_ROW = 2 * CASCADE_SIDE + 16 /* Floats. The first texel comes again after the last. */
};

/* By waves along x, then along z, then twice over: for the transform that gives the shift in x and
 * the height, and for the one that gives the shift in z and the squeeze. */
typedef struct CascadeModes {
  uint32_t cycles[CASCADE_MODES][2 * CASCADE_MODES]; /* In the cascade's `repeat`. */
  /* Of the wave that travels along the mode's vector, and of the one against it. */
  uint32_t phase[2][CASCADE_MODES][2 * CASCADE_MODES];
  float amplitude[2][CASCADE_MODES][2 * CASCADE_MODES];
  float gain[CASCADE_MODES][2 * CASCADE_MODES];
} CascadeModes;

/* By z, with two floats for each x. */
typedef struct CascadeTile {
  float shift[CASCADE_SIDE][CASCADE_ROW]; /* How far the water has moved, in x and z. */
  /* Its height, and the squeeze: the share of its area that the shift takes away. */
  float rise[CASCADE_SIDE][CASCADE_ROW];
} CascadeTile;
