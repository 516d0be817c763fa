#include "session/stats.h"

#include "param/json.h"
#include "platform/clock.h"

enum { PROFILE_EVERY = 4, MOST_TIMED_OBJECTS = 4096 };
/* An object's share of a pass in which it draws nothing is the cost of measuring, in ms. */
static const double LEAST_LISTED = 0.02;

/* NULL once a script has gone through more names than anyone would read. */
static ObjectStats *stats_of(Stats *stats, const char *name) {
  int low = 0, high = stats->objects.count;
  while (low < high) {
    int middle = (low + high) / 2, order = strcmp(stats->objects.items[middle]->name, name);
    if (order == 0) return stats->objects.items[middle];
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  if (stats->objects.count == MOST_TIMED_OBJECTS) return NULL;
  ObjectStats *added = NEW(ObjectStats, 1);
  added->name = memory_string(name);
  ARRAY_INSERT(&stats->objects, low, added);
  return added;
}

void stats_add_tick(Stats *stats, const World *world, double seconds) {
  series_add(&stats->ticks, seconds);
  ARRAY_EACH (each, &world->objects) {
    ObjectStats *object = (*each)->type->step ? stats_of(stats, (*each)->name) : NULL;
    if (object) series_add(&object->ticks, (*each)->step_seconds);
  }
}

static void add_cost(CostSeries *series, Cost cost) {
  series_add(&series->wall, cost.wall);
  series_add(&series->processor, cost.processor);
}

/* Returns their sum. */
static Cost add_stages(CostSeries *stages, const Costs *costs) {
  Cost sum = {0};
  for (int stage = 0; stage < stage_count(); stage++) {
    add_cost(&stages[stage], costs->stages[stage]);
    sum.wall += costs->stages[stage].wall;
    sum.processor += costs->stages[stage].processor;
  }
  return sum;
}

void stats_add_drawing(Stats *stats, Drawn drawn) {
  /* The first also bakes what the rest reuse, so it counts only while it is the only one. */
  if (stats->drawings++ == 1) stats->most_drawn = drawn;
  stats->most_drawn.triangles = fmax(stats->most_drawn.triangles, drawn.triangles);
  if (drawn.draws > stats->most_drawn.draws) stats->most_drawn.draws = drawn.draws;
}

bool stats_wants_profile(const Stats *stats) { return stats->frames % PROFILE_EVERY == 0; }

void stats_add_frame(Stats *stats, Cost cost, const Renderer *profiled, const World *world) {
  if (stats->frames == 0) stats->first_frame = clock_seconds();
  /* Profiling slows a frame. The first counts all the same, because it may be the only one. */
  if (!profiled || stats->frames == 0) add_cost(&stats->frame_costs, cost);
  stats->frames++;
  if (!profiled || !world) return;
  add_stages(stats->stages, renderer_costs(profiled));
  ARRAY_EACH (each, &world->objects) {
    const Costs *costs = renderer_object_costs(profiled, *each);
    ObjectStats *object = costs ? stats_of(stats, (*each)->name) : NULL;
    if (object) add_cost(&object->drawing, add_stages(object->stages, costs));
  }
}

static Value summarize_cost(CostSeries *series) {
  Value summary = series_summarize(&series->wall);
  value_push(&summary, "cpu", value_number(series_rank(&series->processor, 0.5)));
  return summary;
}

static Value summarize_stages(CostSeries *stages, double least) {
  Value summary = {.kind = VALUE_OBJECT};
  for (int stage = 0; stage < stage_count(); stage++)
    if (stages[stage].wall.count && series_rank(&stages[stage].wall, 0.5) >= least)
      value_push(&summary, stage_name(stage), summarize_cost(&stages[stage]));
  return summary;
}

static Value summarize_object(ObjectStats *object) {
  Value summary = {.kind = VALUE_OBJECT};
  if (object->ticks.count) value_push(&summary, "tick_ms", series_summarize(&object->ticks));
  if (object->drawing.wall.count) {
    value_push(&summary, "draw_ms", summarize_cost(&object->drawing));
    value_push(&summary, "pass_ms", summarize_stages(object->stages, LEAST_LISTED));
  }
  return summary;
}

bool stats_write(Stats *stats, const char *path, Report *report) {
  Value root = {.kind = VALUE_OBJECT}, objects = {.kind = VALUE_OBJECT};
  value_push(&root, "frames", value_number((double)stats->frames));
  value_push(&root, "ticks", value_number((double)stats->ticks.count));
  if (stats->frames)
    value_push(&root, "first_frame_ms",
               value_number(round((stats->first_frame - stats->launch) * 1e3)));
  value_push(&root, "triangles", value_number(stats->most_drawn.triangles));
  value_push(&root, "draws", value_number(stats->most_drawn.draws));
  value_push(&root, "late_shaders", value_number(stats->late_shaders));
  value_push(&root, "frame_ms", summarize_cost(&stats->frame_costs));
  value_push(&root, "tick_ms", series_summarize(&stats->ticks));
  value_push(&root, "pass_ms", summarize_stages(stats->stages, 0));
  ARRAY_EACH (object, &stats->objects)
    value_push(&objects, (*object)->name, summarize_object(*object));
  value_push(&root, "objects", objects);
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
  for (int pass = 0; renderer && pass < stage_count(); pass++)
    stats->gpu_sum += renderer_times(renderer).gpu[pass];
  if (now - stats->since < 1) return;
  double scale = 1000.0 / stats->frame_count;
  fprintf(stderr, "%.1f frames/s: frame %.2f ms, CPU %.2f ms, GPU %.2f ms\n",
          stats->frame_count / (now - stats->since), stats->frame_sum * scale,
          stats->cpu_sum * scale, stats->gpu_sum * scale);
  stats->frame_sum = stats->cpu_sum = stats->gpu_sum = 0;
  stats->frame_count = 0;
}

static void free_costs(CostSeries *series, int count) {
  for (int i = 0; i < count; i++) {
    series_free(&series[i].wall);
    series_free(&series[i].processor);
  }
}

void stats_free(Stats *stats) {
  ARRAY_EACH (each, &stats->objects) {
    ObjectStats *object = *each;
    free(object->name);
    series_free(&object->ticks);
    free_costs(&object->drawing, 1);
    free_costs(object->stages, stage_count());
    free(object);
  }
  ARRAY_FREE(&stats->objects);
  free_costs(&stats->frame_costs, 1);
  free_costs(stats->stages, stage_count());
  series_free(&stats->ticks);
}
