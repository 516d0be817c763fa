/* The to and fro of the waves, which carries fish with it. They hold their place against a steady
 * current, so that is left out. The water is asked at a few points, several times a second, and
 * members blend those. */
#pragma once

#include "sim/boids.h"
#include "world/world.h"

enum { SURGE_ACROSS = 4, SURGE_UP = 3 };

/* All-zero is still water. */
typedef struct Surge {
  bool moves;
  int ticks_left; /* Until the water is asked again. */
  Vec3 anchor;
  float low[3], per_metre[3]; /* From the flock's anchor. */
  /* How far each point moves in a tick, and minus the length of that. */
  float moved[SURGE_UP][SURGE_ACROSS][SURGE_ACROSS][4];
} Surge;

/* Call it every tick. `water` may be NULL. */
void surge_follow(Surge *surge, const Object *water, Ball extent, Vec3 anchor, const World *world);
/* For one block of members. It takes as much from their leeway. */
void surge_carry(const Surge *surge, Boids *boids, int begin, int end);
