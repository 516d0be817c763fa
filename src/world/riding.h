/* Riding a path: keeping one's place when the path is edited, and turning over in a loop. */
#pragma once

#include "world/world.h"

/* Where a rider last was. All-zero is on no path. */
typedef struct Rider {
  double travel;
  Vec3 at, tangent;
  uint64_t path_of; /* A hash of the path's name. */
  double length;
} Rider;

/* `path` may be NULL. */
void rider_place(Rider *rider, const Object *path, double travel);
/* If the path has been reshaped under the rider, gives the travel that moves it least, on the same
 * lap, and as far past an open end as it was, up to `overrun`. A travel that is not the rider's own
 * has been set by someone, and is returned as it is. */
double rider_keep_place(const Rider *rider, const Object *path, double travel, double overrun);

/* The roll of what has turned from `from` to the heading and pitch of `to` in `seconds`, and is at
 * `travel` on the path. It is 0 unless staying level would spin it, as it does near the vertical.
 * Then it keeps its own up, through the top of a loop too, and rolls level afterwards. */
double riding_roll(const Object *path, double travel, Pose from, Pose to, double seconds);
