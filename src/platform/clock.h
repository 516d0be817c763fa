/* The wall clock, for pacing and measuring. The simulation never reads it. */
#pragma once

#include <time.h>

static inline double clock_read(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The processor time that all of this process's threads have used. */
static inline double clock_processor_seconds(void) {
  struct timespec used;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static inline double clock_seconds(void) { return clock_read(CLOCK_MONOTONIC); }
/* How long this thread has had a processor. */
static inline double clock_thread_seconds(void) { return clock_read(CLOCK_THREAD_CPUTIME_ID); }

static inline void clock_sleep(double seconds) {
  if (seconds <= 0) return;
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}
