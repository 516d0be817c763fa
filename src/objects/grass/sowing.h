/* The plants of a block, whatever the view. Each comes from a hash of its tile and its rank, and
 * the first ranks of the blocks round the eye are remembered, because most frames need them again.
 */
#pragma once

#include "objects/grass/grass_tiles.h"

/* Matches find_plant in shaders/grass/plant.glsl. */
typedef struct PlacedPlant {
  float x, z;  /* In the world, modulo PATTERN_PERIOD. */
  float order; /* Its rank, and a fraction that keeps tiles from thinning out in step. */
  uint32_t quirks;
} PlacedPlant;

typedef ARRAY(PlacedPlant) PlacedPlants;

/* How far the mesh of the ground may be from the ground itself, in metres. */
#define GROUND_MESH_ERROR 0.06

/* All-zero has none. */
typedef struct Sowing {
  PlacedPlants plants; /* By their order, less those that cannot grow. */
  double orders;       /* It has all that are under this. */
  uint64_t name;
  int64_t used;
  int slot;
} Sowing;

/* Of one kind of plant. All-zero is empty. */
typedef struct Sowings {
  Sowing **slots;
  ARRAY(Sowing *) all;
  int64_t turn;
} Sowings;

/* Makes it hold the plot's plants up to at least that order. */
void sowing_grow(Sowing *sowing, const GrassField *field, const GrassPlot *plot, double orders);

/* No two blocks of one selection share one. `layout` is that of their GroundCache. */
Sowing *sowings_find(Sowings *sowings, const GrassField *field, const GrassPlot *plot,
                     uint64_t layout);
/* Once for each frame: forgets what has long gone unused. */
void sowings_tidy(Sowings *sowings);
void sowings_free(Sowings *sowings);
