/* Drawing a water's surface, from the air, from below, or from both at a waterline. */
#pragma once

#include "render/frame.h"

/* All-zero is empty. */
typedef struct Surface {
  Geometry grid;
  GLuint waves;
  RenderTarget mirror, mirror_below, window;
  Texture cube, nothing;
  uint64_t cube_hash; /* Of the faces that it holds. */
} Surface;

void surface_warm(Frame *frame, const Object *water);
void surface_prepare(Frame *frame, Surface *surface, const Object *water);
void surface_draw(Frame *frame, Surface *surface, const Object *water);
void surface_free(Surface *surface);
