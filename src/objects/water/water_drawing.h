/* What the files of a water's drawing half share. */
#pragma once

#include "objects/water/caustics.h"
#include "objects/water/ocean_maps.h"
#include "objects/water/projected_grid.h"
#include "objects/water/surf_maps.h"
#include "render/frame.h"
#include "render/sharing.h"

enum { MOST_WATERS = 64 /* in view at once, as in shaders/lib/water.glsl */ };

/* The slots of a water's programs, after those of its caustics. */
enum {
  FROM_ABOVE = CAUSTIC_SLOTS,
  FROM_BELOW,
  FROM_THE_SIDE,
  HEIGHTS,
  SHAFTS,
  SOFTEN_SHAFTS,
  SPECKS,
  SPUME
};

typedef struct WaterBody {
#include "shaders/blocks/water.glsl"
} WaterBody;

typedef struct WatersBlock {
#include "shaders/blocks/waters.glsl"
} WatersBlock;

/* For one water. All-zero is empty. */
typedef struct WaterDrawing {
  int index; /* Among those in view, or -1. The eye can be only in the first. */
  ProjectedGrid grid;
  CausticJob job;
  Geometry mesh;
  RippleMap ripples;
  OceanMaps ocean;
  SurfMaps surf;
  FlowBlock flow;
  Block waves, flow_block;
  Texture cube, surge;
  uint64_t cube_hash; /* Of the faces that it holds. */
} WaterDrawing;

/* A second view that waters of one level can share. */
typedef struct Mirror {
  double level;
  const Texture *picture; /* NULL at the start of a frame. */
} Mirror;

/* For all of them. */
typedef struct Waters {
  WatersBlock in_view;
  Block block;
  int layers;           /* In the heights and the caustics. */
  const Drawing *last;  /* Of those in view that have caustics. */
  RenderTarget heights; /* Of each surface over its level, laid out as its grid is. */
  CausticMaps caustics;
  Mirror mirrors[2]; /* From above and from below. */
  Geometry sides, specks, spume;
  Texture nothing;
  bool has_warned;
} Waters;

/* The ground that a water names, or NULL. */
static inline const Object *water_shore(const Frame *frame, const Object *water) {
  return frame_find(frame, ((const WaterParams *)water->params)->ground, ROLE_GROUND);
}
