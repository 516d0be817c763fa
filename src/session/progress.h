/* A bar on standard error with the time left, if that is a terminal and the work is not over at
 * once. It leaves the cursor at its start, so other output writes over it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
  const char *unit; /* What it counts, in the plural. */
  int64_t total;
  bool on_terminal, is_shown;
  double began, drawn; /* On the wall clock. */
  double paced_since;  /* The first step is slow, so the pace is measured from its end. */
  int64_t paced_from;
} Progress;

/* All-zero shows nothing. */
Progress progress_start(const char *unit, int64_t total);
/* `skipped` of those `done` took no work. */
void progress_show(Progress *progress, int64_t done, int64_t skipped);
void progress_hide(Progress *progress);
