/* The trampling round the camera, as layers of a texture for shaders/lib/cover.glsl. Each level is
 * coarser than the one before and reaches further, and is there only if some trail needs it. The
 * layers wrap, and a tile is uploaded only when it has changed or come into range. */
#pragma once

#include "render/frame.h"
#include "sim/trample.h"

enum { TRAIL_LEVELS = 4, TRAIL_TEXELS = 1024 /* a side */ };
#define TRAIL_PERIOD 4096.0 /* m; the side of the last level. */

typedef struct ShownTile {
  int64_t x, z;
  uint64_t hash;
} ShownTile;

typedef ARRAY(ShownTile) ShownTiles;

/* All-zero is empty. */
typedef struct TrampleMap {
  int first_layer, levels;
  ShownTiles shown[TRAIL_LEVELS], next;
  double epoch; /* What the texels' counts start from. */
} TrampleMap;

int trample_map_levels_needed(const Trample *trample, Vec3 eye);
/* Gives it layers of the target, and clears them. */
void trample_map_move(TrampleMap *map, const RenderTarget *target, int first_layer, int levels);
void trample_map_update(TrampleMap *map, const Texture *texture, const Trample *trample, Vec3 eye);
void trample_map_free(TrampleMap *map);
