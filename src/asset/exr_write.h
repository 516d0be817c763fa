/* OpenEXR files of one part, encoded in memory from the top row down. */
#pragma once

#include "base/text.h"

typedef struct ExrWriter ExrWriter;

typedef struct ExrChannel {
  const char *name;
  bool is_half;
} ExrChannel;

typedef struct ExrNote {
  const char *name, *text;
} ExrNote;

typedef struct ExrShape {
  int width, height;
  const ExrChannel *channels;
  int channel_count;
  const ExrNote *notes; /* One with no text is left out. */
  int note_count;
  double fps;    /* Or 0. */
  bool is_quick; /* Packed less well, in far less time. */
} ExrShape;

/* A failure, which can only be for lack of memory, shows at the end. */
ExrWriter *exr_begin(ExrShape shape, Text *file);
/* A float for each channel of each pixel. */
void exr_add_row(ExrWriter *writer, const float *row);
/* Frees the writer, and tells whether the file is whole. */
bool exr_end(ExrWriter *writer);

/* Whether the file is whole, of this size, and has this note. */
bool exr_is_written(const char *path, int width, int height, ExrNote note);
