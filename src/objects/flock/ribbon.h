/* The stretch of a path that a flock streams along. It thins toward both ends, unless it fills the
 * path. */
#pragma once

#include "objects/flock/flock_data.h"

typedef struct Ribbon {
  const FlockParams *params;
  const Object *path; /* Without one, the ribbon is the ball round the center. */
  double length, taper;
} Ribbon;

Ribbon ribbon_of(const FlockParams *params, World *world);
/* The ball that a member belongs in, when `share` of the flock is behind it. `tangent` may be NULL.
 */
Ball ribbon_place(const Ribbon *ribbon, double share, Vec3 *tangent);
/* Needs a path. */
void ribbon_lay_out(const Ribbon *ribbon, Vec3 anchor, BoidStation stations[BOID_STATIONS + 1]);
