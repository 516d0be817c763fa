/* Running a player as a program of its own. */
#include "bench.h"
#include "platform/clock.h"

#include <spawn.h>
#include <sys/wait.h>

extern char **environ; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables): POSIX's. */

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

Run bench_play(const char *player, const char *scene, const char *const *options) {
  char *line[16] = {(char *)player, (char *)scene};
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

double bench_frame_time(const Bench *bench, const char *player, const char *scene,
                        Filming filming) {
  char *path = text_format("%s/stats.json", bench->scratch_folder);
  bench_play(player, scene,
             (const char *[]){"--headless", "--size", filming.size, "--quality", filming.quality,
                              "--start", filming.start, "--frames", filming.frames, "--stats", path,
                              NULL});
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
