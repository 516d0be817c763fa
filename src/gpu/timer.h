/* The GPU's time in each pass. Queries are read a few frames late, so that asking never stalls. */
#pragma once

#include <stdbool.h>

enum { TIMER_FRAMES = 3, MOST_PASSES = 24 };

/* All-zero is a timer that is off. On a device with no timers, every time is 0. */
typedef struct PassTimer {
  bool on;
  unsigned queries[TIMER_FRAMES][MOST_PASSES];
  bool asked[TIMER_FRAMES][MOST_PASSES];
  double began[TIMER_FRAMES]; /* On the wall clock. */
  int frame;
  double seconds[MOST_PASSES];
} PassTimer;

void timer_next_frame(PassTimer *timer);
void timer_begin(PassTimer *timer, int pass);
void timer_end(const PassTimer *timer);
void timer_free(PassTimer *timer);
