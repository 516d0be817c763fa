/* A generated sea's surf for shaders/water/breaker.glsl. The first layers of one texture say, for
 * each train, where its pages are. The rest hold the pages, for as long as there is room. */
#pragma once

#include "objects/water/surf_pages.h"
#include "render/frame.h"
#include "sim/ocean.h"

typedef struct SurfBlock {
#include "shaders/blocks/surf.glsl"
} SurfBlock;

enum { TRAINS = 2 };

typedef struct HeldPage {
  uint64_t name;
  int place;   /* In the texture. */
  double base; /* Of its phases. */
  bool is_wanted;
} HeldPage;

/* All-zero is empty. */
typedef struct SurfMaps {
  Texture texture;
  SurfPages wanted[TRAINS];
  ARRAY(HeldPage) held; /* In the order of their names. */
  uint64_t stamp;       /* Of the pages that were wanted, once all of them are there. */
  double bases[TRAINS]; /* Of each train's phases. */
  SurfBlock numbers;
  Block block;
} SurfMaps;

/* `aim` is what the camera looks at. Unless the shot is patient, fine pages come a few at a time.
 */
void surf_maps_update(SurfMaps *maps, const Frame *frame, const Ocean *ocean, const Seabed *bed,
                      Vec3 aim);
void surf_maps_publish(SurfMaps *maps, const Frame *frame, const Object *owner);
void surf_maps_free(SurfMaps *maps);
