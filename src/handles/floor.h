/* What things slide over, and are put down on: the highest of some grounds and waters. A water
 * counts at its level, so that a boat's height does not come from a passing wave. */
#pragma once

#include "world/world.h"

typedef struct Floor {
  World *world;       /* For all of its grounds, or NULL. */
  const Object *only; /* Otherwise this ground, or with NULL a plane. */
  double level;       /* Of that plane. With a world, waters that are higher do not count. */
} Floor;

/* The grounds, and the waters that a point is not well under. */
Floor floor_under(World *world, Vec3 point);
double floor_height(const Floor *floor, double x, double z);
/* Where the ray first comes to `clearance` over it, within `range`. */
bool floor_meet(const Floor *floor, Ray ray, double clearance, double range, Vec3 *point);
