/* A target's pixels on their way to the CPU. The copy goes through a buffer, so the GPU can draw on
 * between its start and its end. */
#pragma once

#include "gpu/texture.h"

/* All-zero is idle. */
typedef struct Readback {
  GLuint buffer;
  size_t row_bytes, rows;
} Readback;

/* Each pixel becomes three floats if `linear`, or else four bytes. */
static inline size_t readback_pixel_bytes(bool linear) { return linear ? 3 * sizeof(float) : 4; }

void readback_start(Readback *readback, const RenderTarget *target, bool linear);
/* Waits for the pixels, and copies them top row first. False if the driver has lost them. */
bool readback_finish(const Readback *readback, void *pixels);
void readback_free(Readback *readback);
