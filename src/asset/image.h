/* Pictures as CPU data, in and out. */
#pragma once

#include "base/report.h"

#include <stdint.h>

typedef struct Image {
  int width, height;
  unsigned char *rgba; /* Top row first. */
  bool has_holes;      /* Some of it is more than half transparent. */
  uint64_t hash;       /* Of the file's bytes. */
} Image;

/* Reads PNG, JPEG, TGA, BMP and the rest that stb_image knows. `file` gets the blame. */
bool image_decode(Image *image, const void *bytes, size_t size, const char *file, Report *report);
void image_free(Image *image);
/* `rgb` is 8-bit, top row first. The file appears whole or not at all. */
bool image_write_png(const char *path, const unsigned char *rgb, int width, int height,
                     Report *report);
