#include "platform/clock.h"

#include <time.h>

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double clock_processor_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
double clock_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

void clock_sleep(double seconds) {
  if (seconds <= 0) return;
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}
