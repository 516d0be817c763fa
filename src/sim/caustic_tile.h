/* The sunlight on a level plane under waves that tile, relative to flat water.
 *
 * The surface is cut into triangles, and each one's light is spread evenly over the triangle where
 * its corners' rays land. A texel gets just the share of that which lies in it, so no light is lost
 * and there is no noise, however often the rays cross. Then the sun's disc blurs it. */
#pragma once

#include "sim/wave_tile.h"

typedef struct CausticTile {
  const WaveTile *waves;
  double time, depth;
  double index; /* Of refraction. */
  Vec3 sun;     /* Toward it. */
  Vec2 center;
  int width, height;
  int stride; /* Floats from one texel to the next. */
} CausticTile;

/* In rows along x, from the least z. Their mean is 1. */
void caustic_tile_fill(const CausticTile *tile, float *texels);
/* Lets what is over `most` run into the texels round it, which keeps the mean. */
void caustic_tile_spill(const CausticTile *tile, float *texels, float most);
