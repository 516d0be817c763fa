#include "bench.h"
#include "display/headless.h"
#include "io/data_folder.h"
#include "platform/thread.h"

#include <string.h>

void bench_require(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "error: it is not so that %s\n", what);
  exit(1);
}

void bench_open(Bench *bench, Session *session, Options *options, const char *const *arguments) {
  char *line[32] = {"bench"};
  int count = 1;
  while (*arguments) line[count++] = (char *)*arguments++;
  Report report = {0};
  if (options_parse(options, count, line, &report) &&
      session_init(session, options, bench->data_folder))
    return;
  report_print(&report, stderr);
  exit(1);
}

void bench_close(Session *session, Options *options) {
  session_free(session);
  options_free(options);
}

Strings bench_shipped_scenes(const Bench *bench) {
  char *folder = text_format("%s/scenes", bench->data_folder);
  Strings names = file_list(folder, ".json"), scenes = {0};
  ARRAY_EACH (name, &names) {
    *strrchr(*name, '.') = '\0';
    if (!strchr(*name, '.')) ARRAY_PUSH(&scenes, text_format("%s", *name));
  }
  strings_free(&names);
  free(folder);
  return scenes;
}

/* Usage: bench PLAYER SCRATCH_FOLDER [GROUP] */
int main(int count, char **arguments) {
  static const struct {
    const char *name;
    void (*run)(Bench *bench);
  } groups[] = {{"flock", bench_flock},     {"million", bench_flock_scale},
                {"ripples", bench_ripples}, {"spline", bench_spline},
                {"kelp", bench_kelp},       {"scenes", bench_scenes},
                {"ticks", bench_ticks},     {"script", bench_script},
                {"reload", bench_reload},   {"streaming", bench_streaming},
                {"grass", bench_grass},     {"growth", bench_growth},
                {"film", bench_film},       {"driving", bench_driving},
                {"skinned", bench_skinned}, {"lamps", bench_lamps},
                {"sky", bench_sky},         {"particles", bench_particles},
                {"woods", bench_woods},     {"web", bench_web},
                {"sea", bench_sea},         {"release", bench_release}};
  Report report = {0};
  Headless *headless = count > 2 ? headless_open(NULL, &report) : NULL;
  report_print(&report, stderr);
  if (!headless) return 1;
  char *data_folder = data_folder_find();
  Bench bench = {arguments[1], data_folder, arguments[2]};
  setvbuf(stdout, NULL, _IOLBF, 0);
  printf("%d cores, %s\n\n| Work | Ours | Baseline | Ratio | Target |\n| --- | --- | --- | --- | "
         "--- |\n",
         thread_processor_count(), device_capabilities()->name);
  for (int i = 0; i < COUNT_OF(groups); i++)
    if (count < 4 || strcmp(arguments[3], groups[i].name) == 0) groups[i].run(&bench);
  headless_close(headless);
  free(data_folder);
  return 0;
}
