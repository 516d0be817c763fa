/* What the parts of a sky's drawing half share. Only the first sky is drawn. */
#pragma once

#include "objects/sky/sky_light.h"
#include "render/frame.h"

/* The slots of its programs. */
enum {
  SKY_DAY,
  SKY_NIGHT,
  SKY_SUBMERGED,
  CLOUDS_IN_VIEW,
  CLOUDS_ALL_ROUND,
  CLOUDS_BLURRED,
  SHAFTS_GATHERED,
  SHAFTS_BLURRED,
  SHAFTS_SHARPENED,
  SHAFTS_ADDED,
  BOLT,
  WHOLE_SKY
};

typedef float AirTexels[SKY_ROWS][SKY_COLUMNS][4];

typedef struct SkyDrawing {
  const Drawing *shown;
  SkyLight light;
  Block block;
  Daylight daylight;
  DaylightMemo memo;
  Texture air;
  AirTexels air_texels;
  Texture panorama;
  uint64_t panorama_hash;
  Texture billows, no_clouds;
  const Texture *backdrop; /* The clouds in view, or the panorama whole. */
  Geometry quad;
  Bolt bolt;
  ARRAY(float) bolt_instances;
} SkyDrawing;
