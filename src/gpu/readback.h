/* A target's pixels on their way to the CPU. Where the device allows, the copy goes through a
 * buffer, so that it can draw on between the start and the end. */
#pragma once

#include "gpu/target.h"

#include <stddef.h>

/* All-zero is idle. */
typedef struct Readback {
  unsigned buffer;
  char *texels; /* As target_read gives them, on a device that cannot read a buffer. */
  size_t width, height;
  bool linear;
} Readback;

/* Each pixel becomes four floats if the target has floats, or else four bytes. */
static inline size_t readback_pixel_bytes(bool linear) { return linear ? sizeof(float[4]) : 4; }

void readback_start(Readback *readback, const RenderTarget *target);
/* Waits for the pixels, and copies them top row first. False if the driver has lost them. */
bool readback_finish(const Readback *readback, void *pixels);
void readback_free(Readback *readback);
