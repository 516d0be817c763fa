/* Times of frames, ticks, passes and objects, for --stats and --timing. */
#pragma once

#include "render/renderer.h"
#include "session/series.h"

typedef struct CostSeries {
  Series wall, processor;
} CostSeries;

typedef struct ObjectStats {
  char *name;
  Series ticks;
  CostSeries drawing, stages[MOST_PASSES];
} ObjectStats;

/* All-zero is empty. */
typedef struct Stats {
  int64_t frames, drawings;
  CostSeries frame_costs, stages[MOST_PASSES];
  Series ticks;
  int late_shaders;             /* Compiled in the midst of play, and not by a load. */
  Drawn most_drawn;             /* In any one drawing but the first. */
  ARRAY(ObjectStats *) objects; /* By name. */
  double launch, first_frame;   /* On the wall clock. */

  /* Since --timing last printed. */
  double since, frame_sum, cpu_sum, gpu_sum;
  int frame_count;
} Stats;

void stats_add_tick(Stats *stats, const World *world, double seconds);
void stats_add_drawing(Stats *stats, Drawn drawn);
/* Whether the next frame should be drawn with Shot.profiled. */
bool stats_wants_profile(const Stats *stats);
/* `profiled` is the renderer if it has just profiled this frame of `world`, or else NULL. */
void stats_add_frame(Stats *stats, Cost cost, const Renderer *profiled, const World *world);
bool stats_write(Stats *stats, const char *path, Report *report);
/* Prints the means to standard error once a second. `renderer` may be NULL. */
void stats_print_timing(Stats *stats, double frame_seconds, double cpu_seconds,
                        const Renderer *renderer);
void stats_free(Stats *stats);
