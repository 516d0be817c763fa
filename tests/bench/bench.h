/* `make bench`: each row is ours beside a baseline, measured in the same run. */
#pragma once

#include "session/session.h"

#include <stdbool.h>

typedef struct Bench {
  const char *player, *data_folder, *scratch_folder;
} Bench;

typedef struct Work {
  void (*run)(void *context);
  void *context;
} Work;

typedef struct Times {
  double ours, theirs;
} Times;

/* The processor time that this thread has used, which other programs barely change. */
double bench_thread_seconds(void);
double bench_heap_bytes(void);
double bench_once(Work work, double (*clock)(void));
/* The best time of each, when they take turns. */
Times bench_race(Work ours, Work theirs, int runs, double (*clock)(void));
/* The median wall seconds of `runs` calls, after one to warm up. */
double bench_median(void (*work)(void *context), void *context, int runs);
double bench_median_of(double *values, int count);

/* Rows with a baseline: ours should be `wanted` times as fast, or take `most` times as long. A
 * target of 0 is none. */
void bench_ratio(const char *work, double seconds, const char *baseline, double baseline_seconds,
                 double wanted);
void bench_cost(const char *work, double seconds, const char *baseline, double baseline_seconds,
                double most);
/* Rows with none. */
void bench_limit(const char *work, double seconds, double limit);
void bench_amount(const char *work, double amount, double limit, const char *unit);
/* Ends the run unless it holds, so call it before printing a row. */
void bench_require(bool holds, const char *what);

/* Parses a command line, given without the program's name and ending in NULL, and opens its scene.
 */
void bench_open(Bench *bench, Session *session, Options *options, const char *const *arguments);
void bench_close(Session *session, Options *options);
Strings bench_shipped_scenes(const Bench *bench);

typedef struct Run {
  double seconds, megabytes; /* From launch to exit, and resident at the most. */
} Run;

/* The values of the options with these names. */
typedef struct Filming {
  const char *size, *quality, *start, *frames;
} Filming;

/* `options` ends in NULL. */
Run bench_play(const char *player, const char *scene, const char *const *options);
/* The median that --stats gives, in seconds. */
double bench_frame_time(const Bench *bench, const char *player, const char *scene, Filming filming);

void bench_flock(Bench *bench);
void bench_flock_tick(Bench *bench, Work kd_tree);
void bench_flock_scale(Bench *bench);
void bench_spline(Bench *bench);
void bench_kelp(Bench *bench);
void bench_ripples(Bench *bench);
void bench_sea(Bench *bench);
void bench_ticks(Bench *bench);
void bench_script(Bench *bench);
void bench_growth(Bench *bench);
void bench_web(Bench *bench);
/* These need OpenGL. */
void bench_scenes(Bench *bench);
void bench_release(Bench *bench);
void bench_driving(Bench *bench);
void bench_reload(Bench *bench);
void bench_grass(Bench *bench);
void bench_streaming(Bench *bench);
void bench_skinned(Bench *bench);
void bench_lamps(Bench *bench);
void bench_woods(Bench *bench);
void bench_sky(Bench *bench);
void bench_particles(Bench *bench);
void bench_film(Bench *bench);
