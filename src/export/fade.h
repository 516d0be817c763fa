/* Fades a film's end into its start. The first frames wait in a file, so that they take no memory,
 * until the scene has played on as far past the film's end. */
#pragma once

#include "io/draft.h"
#include "render/renderer.h"

/* Where a frame's parts are, in one block of memory. */
typedef struct Pixels {
  size_t count, bytes;
  bool has_floats; /* Four a pixel, or else four bytes. Alpha is premultiplied. */
  bool is_linear;  /* Or else sRGB. */
  bool has_layers; /* A LayerTexel for each pixel follows. */
} Pixels;

/* All-zero holds nothing. */
typedef struct Fade {
  Draft draft;
  FILE *reader;
  void *held; /* Room for one frame. */
} Fade;

/* Both set errno on failure. */
bool fade_hold(Fade *fade, const char *beside, Pixels shape, const void *pixels);
/* Mixes in this share of the next frame that is held. */
bool fade_mix(Fade *fade, Pixels shape, void *pixels, double share);
void fade_free(Fade *fade);
