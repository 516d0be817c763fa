/* What the command line says. */
#pragma once

#include "render/quality.h"
#include "world/bake.h"

#define LIST_GPUS "list"

enum { LARGEST_SIDE = 16384, MOST_PIXELS = 1 << 27 }; /* Of an image that is written. */

enum { STATUS_OK, STATUS_FILE, STATUS_USAGE, STATUS_GRAPHICS, STATUS_INTERRUPTED = 130 };

typedef ARRAY(const char *) Words;

typedef struct Options {
  const char *program; /* Its name, as it was run. */
  const char *scene;
  const Text *packed; /* The bytes of a pack that `scene` names, where it is on no disk; or NULL. */
  ARRAY(Override) overrides;
  Words scripts, allowed;
  int width, height;
  Quality quality;
  bool is_bare; /* It names no scene, and at most says how to show one. */
  bool has_quality, has_seed, has_size, has_fps;
  bool headless, no_render, watch, check, trust, timing, resume, transparent, has_sheet;
  double start, seconds, fps;
  double shutter; /* In degrees: 360 is open for the whole of a frame. */
  int64_t frames; /* From --frames or --seconds; 0 if neither is given. */
  const char *output, *stats, *record, *replay, *new_folder, *pack, *publish;
  double loop, period; /* 0 if they are not given, */
  double fade;         /* and this is negative. */
  const char *sound, *bake, *gpu;
  Vec2 square_center;
  double square_side; /* 0 if it is not given. */
  int columns;        /* Of the sheet; 0 leaves that open. */
  int monitor;        /* To fill, from 1; 0 for a window. */
  int threads, samples;
  uint64_t seed;
  LimitSet limits;
  bool benchmark, help, version, schema, stubs, reference;
} Options;
