/* Ground without end. Its height is a pure function of its relief, so it never depends on what has
 * been drawn or streamed in. */
#pragma once

#include "world/world.h"

typedef struct TerrainParams {
  double level, amplitude;
  Vec2 slope;
  double hill_size, roughness;
  int octaves;
  RecordList landforms;
  FileName heightmap;
  Vec2 heightmap_center, heightmap_size;
  double heightmap_height;
  Color color, rock_color;
  double ripples;
} TerrainParams;

/* The relief points into the object's parameters and assets, so each sync makes it anew. */
typedef struct Terrain {
  Relief relief;
  uint64_t hash; /* Of all that decides the relief. */
} Terrain;

extern const ObjectType terrain_type;
