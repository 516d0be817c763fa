/* Waves for shaders/water/waves.glsl. Phases are worked out in doubles for an origin near what is
 * drawn, so the shader's floats are as good after 30 days and 100 km as at the start. */
#pragma once

#include "render/frame.h"
#include "sim/chop.h"

typedef struct WaveSet {
  const WaveTerm *terms;
  int count;
} WaveSet;

/* The word that fixes their number, for a generated sea. */
#define CHOP_WORD "WAVES=14"
_Static_assert(CHOP_WAVES == 14, "CHOP_WORD has their number");

/* For `WavesBlock`. Waves shorter than `shortest` are left out. */
void wave_block_write(Block *block, WaveSet waves, Vec2 origin, double time, double shortest);
