/* Wind: a steady flow, with a pattern of gusts that it carries along. */
#pragma once

#include "world/drift.h"

typedef struct WindParams {
  double speed, direction, gustiness, gust_size;
} WindParams;

/* Its state is the Drift of its gusts. */

/* The side of the square over which its gusts repeat. */
double wind_tile(const Object *wind);
/* The place in the shared noise pattern, from 0 to 1, that is over `point`. */
Vec2 wind_pattern_place(const Object *wind, Vec3 point, Drifted drifted);

extern const ObjectType wind_type;
