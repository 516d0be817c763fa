/* The command line. */
#pragma once

#include "render/quality.h"
#include "scene/world.h"

#define EELGRASS_VERSION "0.1.0"

enum { STATUS_OK, STATUS_FILE, STATUS_USAGE, STATUS_GRAPHICS, STATUS_INTERRUPTED = 130 };

typedef struct Options {
  const char *program; /* Its name, as it was run. */
  const char *scene;
  ARRAY(Override) overrides;
  ARRAY(const char *) scripts;
  int width, height;
  Quality quality;
  bool has_quality, has_seed;
  bool headless, no_render, watch, check, trust, timing, resume;
  double start, seconds, fps;
  double shutter; /* In degrees: 360 is open for the whole of a frame. */
  int samples;
  int64_t frames; /* From --frames or --seconds; 0 if neither is given. */
  const char *output, *stats, *record, *replay, *new_folder;
  int threads;
  uint64_t seed;
  LimitSet limits;
  bool help, version, schema, stubs, reference;
} Options;

bool options_parse(Options *options, int count, char **arguments, Report *report);
/* The number of the frame at --start. */
int64_t options_first_frame(const Options *options);
void options_free(Options *options);
void options_print_help(const Options *options, FILE *stream);
