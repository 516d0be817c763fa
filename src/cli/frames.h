/* The frames that the options ask of a run with no window. */
#pragma once

#include "cli/options_data.h"

typedef struct FrameRange {
  int64_t first, count;
  bool is_open; /* A recording decides the count. */
} FrameRange;

FrameRange options_frames(const Options *options);

/* How many more --fade takes. */
static inline int64_t options_fade_frames(const Options *options) {
  return (int64_t)round(fmax(options->fade, 0) * options->fps);
}
