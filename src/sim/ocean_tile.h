/* An ocean's cascades with no stripes and no bed, as particles that move round their places at
 * rest. That repeats as the widest of them does. */
#pragma once

#include "sim/ocean.h"
#include "sim/wave_tile.h"

typedef struct OceanTile {
  const Ocean *ocean;
  Moment moments[CASCADES]; /* Empty for those that are left out. */
} OceanTile;

/* The smallest of the cascades' sides that holds most of the waves. */
double ocean_tile_side(const Ocean *ocean);
/* Leaves out the cascades that are wider than `side`, or too fine for a texel of this size. */
OceanTile ocean_tile_at(const Ocean *ocean, double time, double side, double texel);
void ocean_tile_add(const OceanTile *tile, Vec2 rest, TilePoint *point);
/* That of its whitecaps and their trails, as shaders/water/ocean.glsl has it. */
double ocean_tile_foam(const OceanTile *tile, Vec2 rest);
