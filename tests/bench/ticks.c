#include "bench.h"
#include "platform/clock.h"

enum { WARM_TICKS = 900, TICKS = 900 };

/* The median tick, or with a name that object's step. */
static double time_tick(Bench *bench, const char *const *arguments, const char *object) {
  Session session;
  Options options;
  double times[TICKS] = {0};
  bench_open(bench, &session, &options, arguments);
  bool played = session_load(&session, LOAD_RESTART);
  for (int tick = -WARM_TICKS; played && tick < TICKS; tick++) {
    double start = clock_seconds();
    played = session_tick(&session);
    if (tick >= 0)
      times[tick] =
          object ? world_find(session.world, object)->step_seconds : clock_seconds() - start;
  }
  bench_require(played, "the scene plays");
  bench_close(&session, &options);
  return bench_median_of(times, TICKS);
}

void bench_ticks(Bench *bench) {
  bench_limit("A tick of the 250 fireflies",
              time_tick(bench, (const char *[]){"grass-field", NULL}, "fireflies"), 1e-4);
  bench_limit(
      "A tick of `lake`, with 100 more drops a second",
      time_tick(bench, (const char *[]){"lake", "--script", "tests/bench/rain.lua", NULL}, NULL),
      2e-3);
}
