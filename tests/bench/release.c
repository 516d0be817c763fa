/* The first release's scenes, in its own player and in today's. .make/bench.mk builds the former.
 */
#include "bench.h"

#include <unistd.h>

static const char *const OLD_PLAYER = "build/release/build/player";

static void race_players(const Bench *bench, const char *name) {
  static const char *const starts[] = {"8", "21", "33"};
  const char *const players[2] = {bench->player, OLD_PLAYER};
  char *scene = text_format("build/release/%s.json", name);
  double means[2] = {0};
  /* For the driver's cache of shaders. */
  for (int i = 0; i < 2; i++)
    bench_frame_time(bench, players[i], scene, (Filming){"1280x720", "high", "0", "2"});
  for (int turn = 0; turn < COUNT_OF(starts); turn++)
    for (int i = 0; i < 2; i++)
      means[i] += bench_frame_time(bench, players[i], scene,
                                   (Filming){"1280x720", "high", starts[turn], "5"}) /
                  COUNT_OF(starts);
  char *work = text_format("`%s` as first released: a frame at 1280×720 and `high`", name);
  bench_cost(work, means[0], "that release's player", means[1], 1);
  free(work);
  free(scene);
}

void bench_release(Bench *bench) {
  static const char *const names[] = {"underwater", "grass-field", "lake", "shore"};
  if (access(OLD_PLAYER, X_OK) != 0) {
    puts("| The first release's scenes | not measured | its player is not built | | |");
    return;
  }
  for (int i = 0; i < COUNT_OF(names); i++) race_players(bench, names[i]);
}
