/* What saving a film adds to rendering it, through the player's own loop. */
#include "app/run.h"
#include "bench.h"
#include "platform/clock.h"

static const double MOST_COST = 1.15;
/* Enough frames to last this long, so that starting ffmpeg counts as it would in a short film. */
static const double FILM_SECONDS = 15;
enum { FEWEST_FRAMES = 6, MOST_FRAMES = 1800, TURNS = 3 };

/* The wall seconds from the load to the finished file. `output` may be NULL. */
static double render(Bench *bench, int frames, const char *output) {
  char count[16];
  snprintf(count, sizeof count, "%d", frames);
  Session session;
  Options options;
  bench_open(bench, &session, &options,
             (const char *[]){"pool", "--frames", count, output ? "--output" : "--headless", output,
                              NULL});
  session_start_renderer(&session, QUALITY_HIGH);
  double start = clock_seconds();
  bench_require(run_offline(&session) == STATUS_OK, "the film is rendered");
  double seconds = clock_seconds() - start;
  bench_close(&session, &options);
  return seconds;
}

void bench_film(Bench *bench) {
  static const char *const names[][2] = {
      {"PNG", "film/%04d.png"}, {"EXR", "film/%04d.exr"}, {"MP4", "film.mp4"}};
  render(bench, 1, NULL); /* For the driver's cache of shaders. */
  int frames =
      clamp_int((int)(FILM_SECONDS / render(bench, 3, NULL) * 3), FEWEST_FRAMES, MOST_FRAMES);
  double unsaved = INFINITY, saved[COUNT_OF(names)] = {INFINITY, INFINITY, INFINITY};
  for (int turn = 0; turn < TURNS; turn++) {
    unsaved = fmin(unsaved, render(bench, frames, NULL));
    for (int i = 0; i < COUNT_OF(names); i++) {
      char *path = text_format("%s/%s", bench->scratch_folder, names[i][1]);
      saved[i] = fmin(saved[i], render(bench, frames, path));
      free(path);
    }
  }
  for (int i = 0; i < COUNT_OF(names); i++) {
    char *work =
        text_format("A frame of `pool` at 1280×720 and `high`, in a film of %d saved as %s", frames,
                    names[i][0]);
    bench_cost(work, saved[i] / frames, "unsaved", unsaved / frames, MOST_COST);
    free(work);
  }
}
