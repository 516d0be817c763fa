#include "base/clock.h"
#include "bench.h"
#include "platform/headless.h"
#include "platform/process.h"

#include <string.h>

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
  for (int i = 0; i < runs; i++) {
    double start = clock_seconds();
    work(context);
    times[i] = clock_seconds() - start;
  }
  double median = bench_median_of(times, runs);
  free(times);
  return median;
}

void bench_ratio(const char *work, double seconds, const char *baseline, double baseline_seconds,
                 double wanted) {
  double ratio = baseline_seconds / seconds;
  printf("| %s | %.3f ms | %s: %.3f ms | %.2f× |", work, seconds * 1000, baseline,
         baseline_seconds * 1000, ratio);
  if (wanted > 0) printf(" %g×%s", wanted, ratio >= wanted ? "" : ", missed");
  puts(" |");
}

void bench_limit(const char *work, double seconds, double limit) {
  bool is_tiny = limit < 1e-5;
  double scale = is_tiny ? 1e9 : 1e3;
  printf("| %s | %.3g %s | | | under %g %s%s |\n", work, seconds * scale, is_tiny ? "ns" : "ms",
         limit * scale, is_tiny ? "ns" : "ms", seconds < limit ? "" : ", missed");
}

void bench_require(Bench *bench, bool holds, const char *what) {
  if (!holds) fprintf(stderr, "error: it is not so that %s\n", what);
  bench->wrong |= !holds;
}

void bench_open(Bench *bench, Session *session, Options *options, const char *const *arguments) {
  char *line[32] = {"bench"};
  int count = 1;
  while (*arguments) line[count++] = (char *)*arguments++;
  Report report = {0};
  if (options_parse(options, count, line, &report) &&
      session_init(session, options, bench->data_folder))
    return;
  report_print(&report, stderr);
  exit(1);
}

void bench_close(Session *session, Options *options) {
  session_free(session);
  options_free(options);
}

/* Usage: bench SCRATCH_FOLDER [GROUP] */
int main(int count, char **arguments) {
  static const struct {
    const char *name;
    void (*run)(Bench *bench);
  } groups[] = {{"flock", bench_flock},   {"ripples", bench_ripples},
                {"ticks", bench_ticks},   {"script", bench_script},
                {"reload", bench_reload}, {"streaming", bench_streaming},
                {"grass", bench_grass}};
  Report report = {0};
  Headless *headless = count > 1 ? headless_open(&report) : NULL;
  report_print(&report, stderr);
  if (!headless) return 1;
  char *data_folder = process_data_folder();
  Bench bench = {data_folder, arguments[1], false};
  setvbuf(stdout, NULL, _IOLBF, 0);
  printf("%d cores, %s\n\n| Work | Ours | Baseline | Ratio | Target |\n| --- | --- | --- | --- | "
         "--- |\n",
         jobs_processor_count(), (const char *)glGetString(GL_RENDERER));
  for (int i = 0; i < COUNT_OF(groups); i++)
    if (count < 3 || strcmp(arguments[2], groups[i].name) == 0) groups[i].run(&bench);
  headless_close(headless);
  free(data_folder);
  return bench.wrong;
}
