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

/* Sixteen bits a sample, whatever the file has. */
typedef struct GrayImage {
  int width, height;
  uint16_t *samples;
  uint64_t hash;
} GrayImage;

bool image_decode_gray(GrayImage *image, const void *bytes, size_t size, const char *file,
                       Report *report);
void image_free_gray(GrayImage *image);

/* `rgb` is 8-bit, top row first. The file appears whole or not at all. */
bool image_write_png(const char *path, const unsigned char *rgb, int width, int height,
                     Report *report);
