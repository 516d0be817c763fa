/* Ground without end. Its height is a pure function of the shape, so it never depends on what has
 * been drawn or streamed in. */
#pragma once

#include "scene/world.h"
#include "sim/noise.h"

typedef struct TerrainParams {
  double level, amplitude;
  Vec2 slope;
  double hill_size, roughness;
  int octaves;
  Color color, rock_color;
  double ripples;
} TerrainParams;

/* The object's state. Background threads work on copies of it. */
typedef struct TerrainShape {
  Fractal noise;
  double level, amplitude;
  Vec2 slope;
  uint64_t hash; /* Of all the above. */
} TerrainShape;

GroundPoint terrain_at(const TerrainShape *shape, double x, double z);

extern const ObjectType terrain_type;
