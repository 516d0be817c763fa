#include "cli/frames.h"

#include "cli/output.h"

/* One run's end is the next one's start, though the sum that gives it may fall a hair short. */
static int64_t nearest_frame(const Options *options, double seconds) {
  const double hair = 1e-14;
  return (int64_t)round(seconds * options->fps * (1 + hair));
}

FrameRange options_frames(const Options *options) {
  FrameRange range = {nearest_frame(options, options->start), options->frames ? options->frames : 1,
                      !options->frames && options->replay};
  if (options->seconds >= 0 && options->output && output_is_numbered(options->output))
    range.count = nearest_frame(options, options->start + options->seconds) - range.first;
  return range;
}
