#include "session/series.h"

enum { MOST_KEPT = 1 << 14 };

void series_add(Series *series, double seconds) {
  if (series->kept.count == MOST_KEPT) {
    series->kept.count /= 2;
    for (size_t i = 0; i < MOST_KEPT / 2; i++) series->kept.items[i] = series->kept.items[2 * i];
    series->thinning++;
  }
  series->longest = fmaxf(series->longest, (float)seconds);
  if (series->count++ % (INT64_C(1) << series->thinning) == 0)
    ARRAY_PUSH(&series->kept, (float)seconds);
}

static int compare(const void *a, const void *b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static double milliseconds(double seconds) { return round(seconds * 1e9) / 1e6; }

double series_rank(Series *series, double share) {
  int count = series->kept.count;
  if (count == 0) return 0;
  qsort(series->kept.items, (size_t)count, sizeof(float), compare);
  return milliseconds(series->kept.items[(int)ceil(share * count) - 1]);
}

Value series_summarize(Series *series) {
  Value summary = {.kind = VALUE_OBJECT};
  value_push(&summary, "median", value_number(series_rank(series, 0.5)));
  value_push(&summary, "p99", value_number(series_rank(series, 0.99)));
  value_push(&summary, "max", value_number(milliseconds(series->longest)));
  return summary;
}

void series_free(Series *series) { ARRAY_FREE(&series->kept); }
