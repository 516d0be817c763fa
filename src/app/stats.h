/* Times of frames and ticks, for --stats and --timing. */
#pragma once

#include "render/renderer.h"

/* Durations in seconds. Past a million it keeps every second one, then every fourth, and so on. */
typedef struct Series {
  ARRAY(float) kept;
  int64_t count;
  int thinning;
} Series;

/* All-zero is empty. */
typedef struct Stats {
  Series frames, ticks;
  /* Since --timing last printed. */
  double since, frame_sum, cpu_sum, gpu_sum;
  int frame_count;
} Stats;

void series_add(Series *series, double seconds);
bool stats_write(Stats *stats, const char *path, Report *report);
/* Prints the means to standard error once a second. `renderer` may be NULL. */
void stats_print_timing(Stats *stats, double frame_seconds, double cpu_seconds,
                        const Renderer *renderer);
void stats_free(Stats *stats);
