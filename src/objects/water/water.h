/* A body of water: its waves, and what it does to light. */
#pragma once

#include "scene/world.h"
#include "sim/waves.h"

typedef enum CausticMode { CAUSTICS_FULL, CAUSTICS_SINGLE, CAUSTICS_OFF } CausticMode;

typedef struct WaterParams {
  double level;
  RecordList waves;
  Weather weather;
  Vec2 current;
  CausticMode caustics;
  double caustic_depth;
  Vec3 absorption;
  double turbidity;
  Color color, deep_color;
  double adaptation, shafts, specks, detail, fineness;
} WaterParams;

typedef struct Water {
  Sea sea;
  bool generated; /* The waves come from the weather, so all but the swells tile. */
} Water;

extern const ObjectType water_type;
