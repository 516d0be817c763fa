/* The sun's place, the weather, and the air. */
#pragma once

#include "world/world.h"

typedef struct SkyParams {
  double sun_elevation, sun_azimuth, haze, fog_distance;
  double clouds, cloud_speed, cloud_direction, stars;
} SkyParams;

/* The drift is added up tick by tick, so a change of speed does not move the clouds. */
typedef struct Sky {
  Vec3 drift, drift_step;
} Sky;

extern const ObjectType sky_type;
