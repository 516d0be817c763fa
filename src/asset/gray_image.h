/* Images that stand for heights. */
#pragma once

#include "asset/raster.h"

typedef struct GrayImage {
  int width, height;
  float *samples; /* Top row first, from 0 for black to 65535 for white, whatever the file has. */
  double below, above; /* How far any sample is under black or over white, as a share of white. */
  uint64_t hash;
} GrayImage;

/* Reads any image, and a square of bare samples if the path ends in .r16 or .raw. The steps of a
 * file with 8 bits are smoothed away. */
bool image_decode_gray(GrayImage *image, ImageFile file, Report *report);
static inline size_t image_footprint_gray(const GrayImage *image) {
  return (size_t)image->width * (size_t)image->height * sizeof *image->samples;
}
void image_free_gray(GrayImage *image);
