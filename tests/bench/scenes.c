/* Each shipped scene, in a player of its own: how fast it simulates, how soon and how often it
 * shows, and how much memory it holds. */
#include "bench.h"

static void time_simulation(Bench *bench, const char *scene) {
  bool is_light = strstr("underwater grass-field lake shore", scene) != NULL;
  char *work = text_format("`%s`: two minutes under `--no-render`", scene);
  bench_ratio(
      work,
      bench_play(bench->player, scene, (const char *[]){"--no-render", "--start", "120", NULL})
          .seconds,
      "real time", 120, is_light ? 50 : 20);
  free(work);
}

/* The first run warms the driver's cache of shaders. */
static void time_first_frame(Bench *bench, const char *scene) {
  const char *const options[] = {"--headless", "--size", "640x360", "--quality", "low", NULL};
  double best = INFINITY;
  for (int i = 0; i < 3; i++) best = fmin(best, bench_play(bench->player, scene, options).seconds);
  char *work = text_format("`%s`: launch, the first frame at 640×360 and `low`, and exit", scene);
  bench_limit(work, best, 1);
  free(work);
}

static double frame_time(Bench *bench, const char *scene, const char *start) {
  return bench_frame_time(bench, bench->player, scene, (Filming){"640x360", "low", start, "20"});
}

static void time_frames(Bench *bench, const char *scene) {
  static const char *const starts[] = {"8", "21", "33"};
  double slowest = 0;
  for (int i = 0; i < COUNT_OF(starts); i++)
    slowest = fmax(slowest, frame_time(bench, scene, starts[i]));
  char *work = text_format("`%s`: a frame at 640×360 and `low`", scene);
  bench_limit(work, slowest, 1.0 / 10);
  free(work);
}

/* A driver that must compile holds far more, so the first run does not count. */
static double held_by(Bench *bench, const char *scene) {
  const char *const options[] = {"--headless", "--quality", "high", "--start",
                                 "10",         "--frames",  "3",    NULL};
  bench_play(bench->player, scene, options);
  return bench_play(bench->player, scene, options).megabytes;
}

void bench_scenes(Bench *bench) {
  Strings scenes = bench_shipped_scenes(bench);
  ARRAY_EACH (scene, &scenes) time_simulation(bench, *scene);
  ARRAY_EACH (scene, &scenes) time_first_frame(bench, *scene);
  ARRAY_EACH (scene, &scenes) time_frames(bench, *scene);
  bench_limit(
      "`multitude`, of 100,000 fish: a frame at 640×360 and `low`, where the target is for a GPU",
      frame_time(bench, "multitude", "2"), 1.0 / 60);
  double drivers = held_by(bench, "tests/bench/empty.json");
  ARRAY_EACH (scene, &scenes) {
    char *work = text_format("`%s`: memory beyond the driver's, at 1280×720 and `high`", *scene);
    bench_amount(work, held_by(bench, *scene) - drivers, 350, "MB");
    free(work);
  }
  strings_free(&scenes);
}
