/* The rows of the table, as Markdown. */
#include "bench.h"

/* Three figures, in the unit that suits. */
static void print_time(double seconds) {
  static const char *const units[] = {"ns", "µs", "ms", "s"};
  double value = seconds * 1e9;
  int unit = 0;
  for (; value >= 999.5 && unit + 1 < COUNT_OF(units); unit++) value /= 1000;
  printf("%.3g %s", value, units[unit]);
}

static void print_times(const char *work, double seconds, const char *baseline,
                        double baseline_seconds) {
  printf("| %s | ", work);
  print_time(seconds);
  printf(" | %s: ", baseline);
  print_time(baseline_seconds);
}

static void end_row(bool is_met) { puts(is_met ? " |" : ", missed |"); }

void bench_ratio(const char *work, double seconds, const char *baseline, double baseline_seconds,
                 double wanted) {
  print_times(work, seconds, baseline, baseline_seconds);
  printf(" | %.3g× as fast |", baseline_seconds / seconds);
  if (wanted > 0) printf(" %g×", wanted);
  end_row(baseline_seconds / seconds >= wanted);
}

void bench_cost(const char *work, double seconds, const char *baseline, double baseline_seconds,
                double most) {
  print_times(work, seconds, baseline, baseline_seconds);
  printf(" | %.3g× the time |", seconds / baseline_seconds);
  if (most > 0) printf(" at most %g×", most);
  end_row(most == 0 || seconds / baseline_seconds <= most);
}

void bench_limit(const char *work, double seconds, double limit) {
  printf("| %s | ", work);
  print_time(seconds);
  printf(" | | | under ");
  print_time(limit);
  end_row(seconds < limit);
}

void bench_amount(const char *work, double amount, double limit, const char *unit) {
  printf("| %s | %.0f %s | | | at most %g %s", work, amount, unit, limit, unit);
  end_row(amount <= limit);
}
