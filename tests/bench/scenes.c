/* Each shipped scene, in a player of its own: how fast it simulates, how soon and how often it
 * shows, and how much memory it holds. */
#include "bench.h"
#include "platform/clock.h"

#include <spawn.h>
#include <sys/wait.h>

extern char **environ; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables): POSIX's. */

typedef struct Run {
  double seconds, megabytes; /* From launch to exit, and resident at the most. */
} Run;

/* The figure that wait4 gives would count this process's own memory too. */
static double peak_megabytes(pid_t process) {
  char path[64], line[128];
  snprintf(path, sizeof path, "/proc/%d/status", (int)process);
  FILE *file = fopen(path, "r");
  double kibibytes = 0;
  while (file && fgets(line, sizeof line, file))
    if (strncmp(line, "VmHWM:", strlen("VmHWM:")) == 0)
      kibibytes = strtod(line + strlen("VmHWM:"), NULL);
  if (file) fclose(file);
  return kibibytes * 1024 / 1e6;
}

/* `options` ends in NULL. */
static Run play(Bench *bench, const char *scene, const char *const *options) {
  char *line[16] = {(char *)bench->player, (char *)scene};
  for (int i = 0; options[i]; i++) line[2 + i] = (char *)options[i];
  Run run = {-clock_seconds(), 0};
  pid_t process = 0;
  int status = posix_spawn(&process, line[0], NULL, NULL, line, environ);
  while (status == 0 && waitpid(process, &status, WNOHANG) == 0) {
    clock_sleep(0.005);
    run.megabytes = fmax(run.megabytes, peak_megabytes(process));
  }
  run.seconds += clock_seconds();
  bench_require(status == 0, "the scene plays");
  return run;
}

static void time_simulation(Bench *bench, const char *scene) {
  bool is_light = strstr("underwater grass-field lake shore", scene) != NULL;
  char *work = text_format("`%s`: two minutes under `--no-render`", scene);
  bench_ratio(work,
              play(bench, scene, (const char *[]){"--no-render", "--start", "120", NULL}).seconds,
              "real time", 120, is_light ? 50 : 20);
  free(work);
}

/* The first run warms the driver's cache of shaders. */
static void time_first_frame(Bench *bench, const char *scene) {
  const char *const options[] = {"--headless", "--size", "640x360", "--quality", "low", NULL};
  double best = INFINITY;
  for (int i = 0; i < 3; i++) best = fmin(best, play(bench, scene, options).seconds);
  char *work = text_format("`%s`: launch, the first frame at 640×360 and `low`, and exit", scene);
  bench_limit(work, best, 1);
  free(work);
}

/* The median that --stats gives for 20 frames, in seconds. */
static double frame_time(Bench *bench, const char *scene, const char *start) {
  char *path = text_format("%s/stats.json", bench->scratch_folder);
  play(bench, scene,
       (const char *[]){"--headless", "--size", "640x360", "--quality", "low", "--start", start,
                        "--frames", "20", "--stats", path, NULL});
  Text text = {0};
  Report report = {0};
  const char *frames = file_read(path, 1 << 20, &text, &report) ? strstr(text.data, "\"frame_ms\"")
                                                                : NULL,
             *median = frames ? strstr(frames, "\"median\":") : NULL;
  bench_require(median != NULL, "--stats gives a frame's time");
  double seconds = median ? strtod(median + strlen("\"median\":"), NULL) / 1000 : NAN;
  report_clear(&report);
  text_free(&text);
  free(path);
  return seconds;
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
  play(bench, scene, options);
  return play(bench, scene, options).megabytes;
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
