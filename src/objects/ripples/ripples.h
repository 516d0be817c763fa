/* Small waves on a water: rings from drops, and the wakes of what floats there. */
#pragma once

#include "sim/ripples.h"
#include "world/world.h"

typedef struct RipplesParams {
  Ref water, ground;
  double cell, speed, damping, smoothing, foam_life;
  bool dispersion, show_tiles;
} RipplesParams;

enum { MOST_SPLASHES = 32 };

typedef struct Splash {
  double x, z, radius, time; /* A radius of 0 is no splash. */
} Splash;

typedef struct RipplesState {
  Ripples table;
  uint64_t banks; /* A hash of all that decides where the land is, but for a tide. */
  double level;   /* That the land was last found for. */
  bool warned;
  Splash splashes[MOST_SPLASHES]; /* The latest, in a ring. */
  unsigned splash_count;
} RipplesState;

extern const ObjectType ripples_type;
