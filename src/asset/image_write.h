/* Pictures on their way to files. Rows run from the top, and a file appears whole or not at all.
 * A `mark` other than 0 goes into the file's head as a comment. Any thread may call these. */
#pragma once

#include "base/report.h"

#include <stdint.h>

typedef struct MarkText {
  char text[32];
} MarkText;

MarkText image_mark(uint64_t mark);
#define EXR_MARK "comments" /* The note of an EXR that holds it. */

/* The first two have four bytes a pixel, of which PNG_RGBX ignores the last. The others have two
 * bytes a channel, the high one first. */
typedef enum PngPixels { PNG_RGBX, PNG_RGBA, PNG_DEEP_GRAY, PNG_DEEP_RGB } PngPixels;

typedef struct PngShape {
  int width, height;
  PngPixels pixels;
  uint64_t mark;
  bool is_data; /* Otherwise it says that it is sRGB. */
} PngShape;

typedef struct PngWriter PngWriter;

/* In memory. The last frees the writer, and tells whether there was memory enough. */
PngWriter *image_png_begin(PngShape shape, Text *file);
void image_png_add_row(PngWriter *writer, const unsigned char *row);
bool image_png_end(PngWriter *writer, bool has_all_rows);
/* From four bytes a pixel. */
bool image_write_png(const char *path, PngShape shape, const unsigned char *pixels, Report *report);
/* Unless it was not `encoded`, which is reported. */
bool image_write_and_free(const char *path, bool encoded, Text *file, Report *report);

/* In memory, from four bytes a pixel. `quality` is from 1 to 100. */
bool image_encode_jpeg(const unsigned char *rgbx, int width, int height, int quality, Text *file);
/* Radiance's format, from four floats a pixel, of which it ignores the last. */
bool image_write_hdr(const char *path, const float *rgbx, int width, int height, uint64_t mark,
                     Report *report);
/* Whether the file is a picture of this size and mark that is not cut off, as far as its ends can
 * show. */
bool image_is_written(const char *path, int width, int height, uint64_t mark);
