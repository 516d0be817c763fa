#include "app/benchmark.h"

#include "describe/catalog.h"
#include "display/headless.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/thread.h"
#include "session/session.h"

enum { NAMED_PASSES = 3 };

/* It always times a frame of each kind, however slow the device is. */
static bool play_until(Session *session, double end) {
  const Options *options = session->options;
  Shot shot = {.width = options->width, .height = options->height, .blend = 1, .patient = true};
  if (!session_load(session, LOAD_RESTART) || !session_draw(session, shot)) return false;
  renderer_finish(session->renderer);
  shot.patient = false;
  /* The statistics take the first frame as a plain one too, and this leaves it out. */
  session->stats.frames = 1;
  for (bool has_profile = false;
       !process_is_interrupted() && (!has_profile || clock_seconds() < end);) {
    Cost start = cost_now();
    shot.profiled = stats_wants_profile(&session->stats);
    if (!session_tick(session) || !session_draw(session, shot)) return false;
    renderer_finish(session->renderer);
    stats_add_frame(&session->stats, cost_since(start), shot.profiled ? session->renderer : NULL,
                    session->world);
    has_profile |= shot.profiled;
  }
  return !process_is_interrupted();
}

static void print_row(const char *scene, Stats *stats) {
  printf("| %s | %lld | %.1f | %.1f | %.1f | %d |", scene, (long long)stats->frame_costs.wall.count,
         series_rank(&stats->frame_costs.wall, 0.5), series_rank(&stats->frame_costs.wall, 0.99),
         stats->most_drawn.triangles / 1e6, stats->most_drawn.draws);
  double medians[MOST_PASSES] = {0};
  for (int stage = 0; stage < stage_count(); stage++)
    medians[stage] = series_rank(&stats->stages[stage].wall, 0.5);
  for (int rank = 0; rank < NAMED_PASSES; rank++) {
    int costliest = 0;
    for (int stage = 1; stage < stage_count(); stage++)
      if (medians[stage] > medians[costliest]) costliest = stage;
    printf("%s %s %.1f", rank ? "," : "", stage_name(costliest), medians[costliest]);
    medians[costliest] = -1;
  }
  puts(" |");
  fflush(stdout);
}

static bool time_scene(const char *name, const Options *options, const char *data_folder,
                       double end) {
  Session session;
  bool played = session_init(&session, options, data_folder);
  if (played) session_start_renderer(&session, options->quality);
  played = played && play_until(&session, end);
  if (played) print_row(name, &session.stats);
  session_free(&session);
  return played;
}

/* A software renderer would take many minutes over what a GPU is judged by. */
static Options suited(const Options *given) {
  bool is_software = device_capabilities()->is_software;
  Options options = options_for_another(given, NULL);
  options.headless = true;
  if (!given->has_size)
    options.width = is_software ? 640 : 1920, options.height = is_software ? 360 : 1080;
  if (!given->has_quality) options.quality = is_software ? QUALITY_LOW : QUALITY_HIGH;
  return options;
}

int benchmark_run(const Options *given, const char *data_folder, Report *report) {
  const double usual_seconds = 60;
  Headless *headless = headless_open(given->gpu, report);
  if (!headless) return STATUS_GRAPHICS;
  process_catch_interrupts();
  Options options = suited(given);
  printf("Eelgrass " EELGRASS_VERSION " on %s, with %d threads, at %dx%d and --quality %s\n\n"
         "| Scene | Frames | Median, ms | p99, ms | Triangles, millions | Draws | Costliest "
         "passes, ms |\n"
         "| --- | --- | --- | --- | --- | --- | --- |\n",
         device_capabilities()->name, options.threads ? options.threads : thread_processor_count(),
         options.width, options.height, quality_name(options.quality));

  /* The examples come after the scenes, under a heading of their own. */
  Catalog catalog = catalog_read(data_folder);
  int count = catalog.count > 0;
  while (count < catalog.count && !catalog.items[count].heading) count++;
  double end = clock_seconds() + (given->seconds >= 0 ? given->seconds : usual_seconds);
  bool played = true;
  for (int i = 0; played && i < count; i++) {
    options.scene = catalog.items[i].path;
    played = time_scene(catalog.items[i].name, &options, data_folder,
                        mix(clock_seconds(), end, 1.0 / (count - i)));
  }
  catalog_free(&catalog);
  headless_close(headless);
  return played ? STATUS_OK : process_is_interrupted() ? STATUS_INTERRUPTED : STATUS_FILE;
}
