/* Something round that rolls over a ground, such as a barrel. */
#pragma once

#include "scene/appearance.h"

typedef struct RollerParams {
  Ref ground;
  Vec3 position;
  double heading, speed, throttle, steer;
  double gravity, friction, acceleration, radius, crush_radius;
  Appearance appearance;
} RollerParams;

typedef struct Roller {
  Vec3 normal;            /* The ground's, smoothed. */
  double spin, spin_step; /* Radians about its axis, and how many of them the latest tick added. */
} Roller;

extern const ObjectType roller_type;
