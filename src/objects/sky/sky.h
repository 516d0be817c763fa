/* The sun's place, the weather, and the air. */
#pragma once

#include "objects/sky/lightning.h"
#include "world/drift.h"

typedef struct SkyParams {
  double sun_elevation, sun_azimuth, sun_strength;
  Color sun_color;
  double haze, fog_distance;
  double clouds, cloud_speed, cloud_direction, stars;
  double mist, mist_level, mist_height;
  Color mist_color;
  double shafts;
  FileName image;
  double image_azimuth, image_strength;
} SkyParams;

enum { MOST_STRIKES = 8 };

typedef struct Sky {
  Drift drift; /* Of the clouds. y is how far their billows have risen. */
  Strike strikes[MOST_STRIKES];
  uint64_t strike_count; /* Of all that there have been. */
} Sky;

static inline int sky_strikes_kept(const Sky *sky) {
  return sky->strike_count < MOST_STRIKES ? (int)sky->strike_count : MOST_STRIKES;
}

/* Its assets are a Panorama, which has no image unless the sky has. */
extern const ObjectType sky_type;
