/* The GPU's time in each pass. Queries are read a few frames late, so that asking never stalls. */
#pragma once

#include "render/frame.h"

enum { TIMER_FRAMES = 3 };

/* All-zero is a timer that is off. */
typedef struct PassTimer {
  bool on;
  GLuint queries[TIMER_FRAMES][PASS_COUNT];
  bool asked[TIMER_FRAMES][PASS_COUNT];
  double began[TIMER_FRAMES]; /* On the wall clock. */
  int frame;
  double seconds[PASS_COUNT];
} PassTimer;

void timer_next_frame(PassTimer *timer);
void timer_begin(PassTimer *timer, Pass pass);
void timer_end(const PassTimer *timer);
void timer_free(PassTimer *timer);
