/* Something round that rolls over a ground, such as a barrel. */
#pragma once

#include "world/appearance.h"
#include "world/floating.h"

typedef struct RollerParams {
  Ref ground;
  Vec3 position;
  double heading, speed, throttle, steer;
  double gravity, friction, acceleration, radius, crush_radius;
  Floating floating;
  Appearance appearance;
} RollerParams;

typedef struct Roller {
  Vec3 normal;            /* Of what it rests on, smoothed. */
  double spin, spin_step; /* Radians about its axis, and how many of them the latest tick added. */
  Afloat afloat;
  bool is_borne; /* By the water, and not by the ground. */
} Roller;

/* Where the mesh's own axes go, a share of a tick ago. Moves `pose` to the mesh's origin. */
Axes roller_place(const Object *object, Pose *pose, double ticks_ago);

extern const ObjectType roller_type;
