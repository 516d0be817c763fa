#include "app/stats.h"

#include "base/clock.h"
#include "param/json.h"

enum { MOST_KEPT = 1 << 20 };

void series_add(Series *series, double seconds) {
  if (series->kept.count == MOST_KEPT) {
    series->kept.count /= 2;
    for (size_t i = 0; i < MOST_KEPT / 2; i++) series->kept.items[i] = series->kept.items[2 * i];
    series->thinning++;
  }
  if (series->count++ % (INT64_C(1) << series->thinning) == 0)
    ARRAY_PUSH(&series->kept, (float)seconds);
}

static int compare(const void *a, const void *b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static Value summarize(Series *series) {
  static const struct {
    const char *name;
    double share;
  } ranks[] = {{"median", 0.5}, {"p99", 0.99}, {"max", 1}};
  int count = series->kept.count;
  if (count) qsort(series->kept.items, (size_t)count, sizeof(float), compare);
  Value summary = {.kind = VALUE_OBJECT};
  for (int i = 0; i < COUNT_OF(ranks); i++) {
    double seconds = count ? series->kept.items[(int)ceil(ranks[i].share * count) - 1] : 0;
    value_push(&summary, ranks[i].name, value_number(round(seconds * 1e9) / 1e6));
  }
  return summary;
}

bool stats_write(Stats *stats, const char *path, Report *report) {
  Value root = {.kind = VALUE_OBJECT};
  value_push(&root, "frames", value_number((double)stats->frames.count));
  value_push(&root, "ticks", value_number((double)stats->ticks.count));
  value_push(&root, "frame_ms", summarize(&stats->frames));
  value_push(&root, "tick_ms", summarize(&stats->ticks));
  Text text = {0};
  json_write_indented(&root, 0, &text);
  text_put(&text, "\n");
  bool written = file_write(path, text.data, text.length, report);
  text_free(&text);
  value_free(&root);
  return written;
}

void stats_print_timing(Stats *stats, double frame_seconds, double cpu_seconds,
                        const Renderer *renderer) {
  double now = clock_seconds();
  if (stats->frame_count++ == 0) stats->since = now - frame_seconds;
  stats->frame_sum += frame_seconds;
  stats->cpu_sum += cpu_seconds;
  for (int pass = 0; renderer && pass < PASS_COUNT; pass++)
    stats->gpu_sum += renderer_times(renderer).gpu[pass];
  if (now - stats->since < 1) return;
  double scale = 1000.0 / stats->frame_count;
  fprintf(stderr, "%.1f frames/s: frame %.2f ms, CPU %.2f ms, GPU %.2f ms\n",
          stats->frame_count / (now - stats->since), stats->frame_sum * scale,
          stats->cpu_sum * scale, stats->gpu_sum * scale);
  stats->frame_sum = stats->cpu_sum = stats->gpu_sum = 0;
  stats->frame_count = 0;
}

void stats_free(Stats *stats) {
  ARRAY_FREE(&stats->frames.kept);
  ARRAY_FREE(&stats->ticks.kept);
}
