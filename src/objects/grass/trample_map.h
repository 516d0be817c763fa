/* The trampling round the camera, as a texture for shaders/lib/cover.glsl. The texture wraps, and a
 * tile is uploaded only when it has changed or come into range. */
#pragma once

#include "render/frame.h"
#include "sim/trample.h"

enum { TRAMPLE_WINDOW = 32 /* tiles a side */ };

/* All-zero is empty. */
typedef struct TrampleMap {
  Texture texture;
  uint64_t shown[TRAMPLE_WINDOW]
                [TRAMPLE_WINDOW]; /* A hash of what each place holds; 0 for upright grass. */
  double epoch;                   /* What the texels' counts start from. */
} TrampleMap;

void trample_map_update(TrampleMap *map, const Trample *trample, Vec3 eye);
void trample_map_bind(const TrampleMap *map, const Trample *trample, Vec3 eye,
                      const Program *program);
