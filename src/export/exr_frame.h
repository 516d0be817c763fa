/* A frame as a compositor wants it, in one EXR. */
#pragma once

#include "render/renderer.h"

/* The numbers that a frame's objects have in its file, which are the same in every frame. */
typedef struct Legend {
  ARRAY(float) numbers; /* By the renderer's id. */
  Text names;           /* A JSON object of each name's number. */
} Legend;

/* Of the frame just drawn. */
void legend_take(Legend *legend, const Renderer *renderer);
/* Puts the numbers in place of the ids. */
void legend_apply(const Legend *legend, LayerTexel *layers, size_t count);
void legend_free(Legend *legend);

typedef struct ExrFrame {
  int width, height;
  const float *light; /* Four floats a pixel, with alpha premultiplied. */
  const LayerTexel *layers;
  const char *names;
  double fps;
  uint64_t mark; /* As in asset/image_write.h. */
} ExrFrame;

bool exr_frame_write(const char *path, ExrFrame frame, Report *report);
