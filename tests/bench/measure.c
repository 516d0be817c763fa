#include "bench.h"
#include "platform/clock.h"

#include <malloc.h>
#include <time.h>

double bench_thread_seconds(void) {
  struct timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

double bench_heap_bytes(void) { return (double)(mallinfo2().uordblks + mallinfo2().hblkhd); }

double bench_once(Work work, double (*clock)(void)) {
  double start = clock();
  work.run(work.context);
  return clock() - start;
}

Times bench_race(Work ours, Work theirs, int runs, double (*clock)(void)) {
  Times best = {INFINITY, INFINITY};
  for (int i = 0; i < runs; i++) {
    best.ours = fmin(best.ours, bench_once(ours, clock));
    best.theirs = fmin(best.theirs, bench_once(theirs, clock));
  }
  return best;
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median_of(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, compare);
  return values[count / 2];
}

double bench_median(void (*work)(void *context), void *context, int runs) {
  double *times = NEW(double, runs);
  work(context);
  for (int i = 0; i < runs; i++) times[i] = bench_once((Work){work, context}, clock_seconds);
  double median = bench_median_of(times, runs);
  free(times);
  return median;
}
