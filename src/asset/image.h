/* Pictures as CPU data. */
#pragma once

#include "asset/raster.h"

typedef struct Image {
  int width, height;
  unsigned char *rgba; /* Top row first. */
  float *light;        /* NULL unless the file has a high range: linear RGBA, which `rgba` clips. */
  bool has_holes;      /* Some of it is more than half transparent. */
  uint64_t hash;       /* Of the file's bytes. */
} Image;

/* `is_opaque` ignores its alpha. */
bool image_decode(Image *image, ImageFile file, bool is_opaque, Report *report);
static inline size_t image_footprint(const Image *image) {
  return 4 * (size_t)image->width * (size_t)image->height * (image->light ? 1 + sizeof(float) : 1);
}
/* A copy with no side over `most`. `is_color` averages in linear light, and by alpha. */
Image image_shrink(const Image *image, int most, bool is_color);
void image_free(Image *image);
