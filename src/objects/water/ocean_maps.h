/* A generated sea's cascades for shaders/water/ocean.glsl, and any water's lace of foam.
 *
 * They are layers of one texture. The first is the lace. For cascade c, layer 2c has the height and
 * the shift in x and z; the first cascade has no such layer. Layer 2c + 1 has the slope in x and z,
 * the squeeze, and the foam that whitecaps have left. */
#pragma once

#include "render/frame.h"
#include "sim/ocean.h"

typedef struct OceanBlock {
#include "shaders/blocks/ocean.glsl"
} OceanBlock;

/* All-zero is empty. */
typedef struct OceanMaps {
  Texture layers;
  Block block;
  uint64_t stamp;         /* Of what the layers hold. */
  struct OceanRoom *room; /* In which the layers are put together. */
} OceanMaps;

/* `ocean` may be NULL. */
void ocean_maps_publish(OceanMaps *maps, const Frame *frame, const Object *water,
                        const Ocean *ocean);
void ocean_maps_free(OceanMaps *maps);
