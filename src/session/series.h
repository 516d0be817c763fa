/* Durations, and their median and worst cases, in bounded memory. */
#pragma once

#include "base/memory.h"
#include "param/value.h"

/* All-zero is empty. Once it is full it keeps every second one, then every fourth, and so on. */
typedef struct Series {
  ARRAY(float) kept;
  int64_t count;
  int thinning;
  float longest;
} Series;

void series_add(Series *series, double seconds);
/* The duration that `share` of them do not exceed, in milliseconds. It sorts what is kept. */
double series_rank(Series *series, double share);
/* {"median", "p99", "max"}, in milliseconds. */
Value series_summarize(Series *series);
void series_free(Series *series);
