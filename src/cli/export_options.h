/* How the options for loops, maps and other programs go with the rest. */
#pragma once

#include "cli/options_data.h"

/* Turns --loop into the options that it stands for. Call it before any frames are counted. */
bool export_options_expand(Options *options, Report *report);
/* Call it once the output's name has been checked. */
bool export_options_check(const Options *options, int64_t frames, Report *report);

/* How many frames --fade takes. */
static inline int64_t options_fade_frames(const Options *options) {
  return (int64_t)round(fmax(options->fade, 0) * options->fps);
}
