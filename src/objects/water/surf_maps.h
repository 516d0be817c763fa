/* A generated sea's surf for shaders/water/breaker.glsl: for each train, a window on its fine tiles
 * round a focus, and one on its coarse tiles. */
#pragma once

#include "render/frame.h"
#include "sim/ocean.h"

enum { SHOAL_WINDOWS = 4 };

typedef struct SurfBlock {
#include "shaders/blocks/surf.glsl"
} SurfBlock;

/* All-zero is empty. */
typedef struct SurfMaps {
  Texture windows;
  uint64_t stamps[SHOAL_WINDOWS]; /* Of what each layer holds. */
  SurfBlock numbers;
  Block block;
} SurfMaps;

/* `aim` is what the camera looks at. */
void surf_maps_update(SurfMaps *maps, const Frame *frame, const Ocean *ocean, const Seabed *bed,
                      Vec3 aim);
void surf_maps_publish(SurfMaps *maps, const Frame *frame, const Object *owner);
void surf_maps_free(SurfMaps *maps);
