/* How a member steers, well ahead of time, clear of the ground, the surface, the shallows, the
 * water's bounds and the obstacles. */
#pragma once

#include "objects/flock/flock_data.h"

/* What one member knows of where it is. */
typedef struct Outlook {
  Vec3 at, heading;
  double speed, look, yaw_rate;
  GroundPoint ground;
  double room; /* How far inside the water's bounds. */
  const Ball *const *balls;
  int ball_count;
} Outlook;

/* How far ahead a member looks: enough to turn about. */
double dodge_look(const FlockParams *params, double speed);
/* The height of the ground where the water gets too shallow. */
double dodge_shallows(const Habitat *habitat);
/* The heights, as (low, high), that members steer between where the ground is at `ground`. */
Vec2 dodge_band(const Habitat *habitat, double ground);
/* A rate of turn, in radians a second. */
Vec3 dodge_urge(const Habitat *habitat, const Outlook *outlook);
