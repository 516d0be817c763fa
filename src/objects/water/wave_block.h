/* Waves for shaders/water/waves.glsl. Phases are worked out in doubles for an origin near what is
 * drawn, so the shader's floats are as good after 30 days and 100 km as at the start. */
#pragma once

#include "render/frame.h"
#include "sim/waves.h"

typedef struct WaveSet {
  const WaveTerm *terms;
  int count;
} WaveSet;

/* The value of WAVES for a set. It rises in steps, so that adding a wave seldom recompiles. */
int wave_block_size(int count);
/* For `WavesBlock`. Waves shorter than `shortest` are left out. */
void wave_block_write(Block *block, WaveSet waves, Vec2 origin, double time, double shortest);
