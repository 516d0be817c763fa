/* `make bench`: each row is ours beside a baseline, measured in the same run. */
#pragma once

#include "app/session.h"

#include <stdbool.h>

typedef struct Bench {
  const char *data_folder, *scratch_folder;
  bool wrong; /* A baseline disagreed, or a scene failed: the figures mean nothing. */
} Bench;

/* The median seconds of `runs` calls, after one to warm up. */
double bench_median(void (*work)(void *context), void *context, int runs);
double bench_median_of(double *values, int count);
/* A row with a baseline, whose ratio should reach `wanted`; or with none, whose time should not
 * pass `limit`. */
void bench_ratio(const char *work, double seconds, const char *baseline, double baseline_seconds,
                 double wanted);
void bench_limit(const char *work, double seconds, double limit);
void bench_require(Bench *bench, bool holds, const char *what);

/* Parses a command line, given without the program's name and ending in NULL, and opens its scene.
 */
void bench_open(Bench *bench, Session *session, Options *options, const char *const *arguments);
void bench_close(Session *session, Options *options);

void bench_flock(Bench *bench);
void bench_ripples(Bench *bench);
void bench_ticks(Bench *bench);
void bench_script(Bench *bench);
/* These need OpenGL. */
void bench_reload(Bench *bench);
void bench_grass(Bench *bench);
void bench_streaming(Bench *bench);
