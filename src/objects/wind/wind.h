/* Wind: a steady flow, with a pattern of gusts that it carries along. */
#pragma once

#include "world/world.h"

typedef struct WindParams {
  double speed, direction, gustiness, gust_size;
} WindParams;

/* The gusts' travel is added up tick by tick, so a change of speed or direction does not move them.
 */
typedef struct Wind {
  Vec3 travel, travel_step;
} Wind;

/* The place in the shared noise pattern, from 0 to 1, that is over `point` a share of a tick ago.
 */
Vec2 wind_pattern_place(const Object *wind, Vec3 point, double ticks_ago);

extern const ObjectType wind_type;
