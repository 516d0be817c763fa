/* Pictures as CPU data. */
#pragma once

#include "base/limit.h"

#include <stdint.h>

typedef struct Image {
  int width, height;
  unsigned char *rgba; /* Top row first. */
  bool has_holes;      /* Some of it is more than half transparent. */
  uint64_t hash;       /* Of the file's bytes. */
} Image;

typedef struct ImageFile {
  const Text *bytes;
  const char *path; /* Gets the blame. */
  const LimitSet *limits;
  size_t room; /* Bytes of asset memory that are still free. */
} ImageFile;

/* Reads PNG, JPEG, TGA, BMP and the rest that stb_image knows. `is_opaque` ignores its alpha. */
bool image_decode(Image *image, ImageFile file, bool is_opaque, Report *report);
static inline size_t image_footprint(const Image *image) {
  return 4 * (size_t)image->width * (size_t)image->height;
}
/* A copy with no side over `most`. `is_color` averages in linear light, and by alpha. */
Image image_shrink(const Image *image, int most, bool is_color);
void image_free(Image *image);

/* Sixteen bits a sample, whatever the file has. */
typedef struct GrayImage {
  int width, height;
  uint16_t *samples;
  uint64_t hash;
} GrayImage;

bool image_decode_gray(GrayImage *image, ImageFile file, Report *report);
void image_free_gray(GrayImage *image);
