/* A water's parameters, assets and state. */
#pragma once

#include "asset/assets.h"
#include "sim/chop.h"
#include "sim/ocean.h"
#include "world/world.h"

typedef enum CausticMode { CAUSTICS_FULL, CAUSTICS_SINGLE, CAUSTICS_OFF } CausticMode;

typedef enum Bounds { BOUNDS_NONE, BOUNDS_RECTANGLE, BOUNDS_ELLIPSE } Bounds;
typedef enum Reflection { REFLECTION_MIRROR, REFLECTION_CUBE, REFLECTION_IMAGE } Reflection;

typedef struct WaterParams {
  double level;
  Bounds bounds;
  Vec2 center, size;
  RecordList waves;
  Weather weather;
  Vec2 current;
  CausticMode caustics;
  double caustic_depth;
  Vec3 absorption;
  double turbidity;
  Color color, deep_color;
  double adaptation, shafts, specks, detail, fineness, foam, surf;
  Ref ground;
  int bisections, newton_steps;
  bool show_rays, show_residual;
  Reflection reflection;
  FileName environment;
} WaterParams;

enum { CUBE_FACES = 6 };

/* The object's assets: no image, one, or a cube's six faces. */
typedef struct Environment {
  Assets *cache;
  const Image *images[CUBE_FACES];
  int count;
} Environment;

typedef struct Water {
  Sea sea;      /* The waves as written, or a generated sea's chop. */
  Chop chop;    /* That chop again, for its height. */
  Ocean *ocean; /* The rest of a generated sea; NULL with written waves. */
  double settled_level, last_level;
} Water;
