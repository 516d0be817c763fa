/* Whether time and memory grow in step with a scene: each is loaded and played at two sizes. */
#include "bench.h"
#include "platform/clock.h"

#include <malloc.h>

enum { GROWTH = 10, RUNS = 5, TICKS = 10 };

typedef void SceneWriter(Text *objects, Text *script, int size);

static void many_objects(Text *objects, Text *script, int size) {
  (void)script;
  text_put(objects,
           "\"sea\": {\"type\": \"water\"}, \"land\": {\"type\": \"terrain\", \"level\": -9},");
  for (int i = 0; i < size / 4; i++)
    text_printf(objects,
                "\"boat%d\": {\"type\": \"model\", \"water\": \"sea\", \"position\": [%d, 0, 0]},"
                "\"fish%d\": {\"type\": \"flock\", \"count\": 5, \"follow\": \"boat%d\"},"
                "\"ball%d\": {\"type\": \"roller\", \"ground\": \"land\"},"
                "\"tour%d\": {\"type\": \"path\", \"points\": [[0, 0, 0], [1, 2, 3]]},",
                i, i, i, i, i, i);
}

static void scripted_objects(Text *objects, Text *script, int size) {
  (void)objects;
  text_printf(
      script,
      "for i = 1, %d do scene['box' .. i] = {type = 'model'} end\n"
      "function on.update() for i = 1, %d do scene['box' .. i].heading = player.time() end end",
      size, size);
}

static void many_points(Text *objects, Text *script, int size) {
  (void)script;
  text_put(objects,
           "\"camera\": {\"path\": \"tour\"}, \"tour\": {\"type\": \"path\", \"points\": [");
  for (int i = 0; i < size; i++) text_printf(objects, "[%d, %.3f, %.3f],", i, sin(i), cos(i));
  text_put(objects, "]}");
}

static void many_waves(Text *objects, Text *script, int size) {
  text_put(script, "function on.update() for x = 1, 200 do scene.sea:height(x, 0) end end");
  text_put(objects, "\"sea\": {\"type\": \"water\", \"waves\": [");
  for (int i = 0; i < size; i++)
    text_printf(objects, "{\"wavelength\": %d, \"amplitude\": %g, \"direction\": %d},", 5 + i % 25,
                0.2 / size, 37 * i);
  text_put(objects, "]}");
}

typedef struct Taken {
  double seconds, bytes;
} Taken;

static double heap_bytes(void) {
  struct mallinfo2 heap = mallinfo2();
  return (double)(heap.uordblks + heap.hblkhd);
}

static char *write_scene(Bench *bench, SceneWriter *writer, int size) {
  Text scene = {0}, script = {0};
  Report report = {0};
  text_put(&scene, "{\"version\": 1, \"scripts\": [\"growth.lua\"], \"objects\": {");
  writer(&scene, &script, size);
  text_put(&scene, "}}");
  char *path = text_format("%s/growth.json", bench->scratch_folder),
       *lua = path_beside(path, "growth.lua");
  bench_require(file_write(path, scene.data, scene.length, &report) &&
                    file_write(lua, text_string(&script), script.length, &report),
                "a scene to measure can be written");
  report_clear(&report);
  free(lua);
  text_free(&scene);
  text_free(&script);
  return path;
}

/* Of a load, some ticks and a reload. The time is the processor's, on one thread. */
static Taken measure(Bench *bench, SceneWriter *writer, int size) {
  char *path = write_scene(bench, writer, size);
  double times[RUNS], bytes = 0;
  memory_has_room(0); /* So that the reserve is not counted. */
  for (int run = 0; run < RUNS; run++) {
    Session session;
    Options options;
    double heap = heap_bytes(), start = clock_thread_seconds();
    bench_open(bench, &session, &options, (const char *[]){path, "--threads=1", NULL});
    bool played = session_load(&session, LOAD_RELOAD);
    for (int tick = 0; played && tick < TICKS; tick++) played = session_tick(&session);
    bench_require(played && session_load(&session, LOAD_RELOAD), "the scene plays");
    times[run] = clock_thread_seconds() - start;
    bytes = heap_bytes() - heap;
    bench_close(&session, &options);
  }
  free(path);
  return (Taken){bench_median_of(times, RUNS), bytes};
}

void bench_growth(Bench *bench) {
  const struct {
    const char *what;
    SceneWriter *writer;
    int size;
  } scenes[] = {{"objects in a file", many_objects, 400},
                {"objects made and moved by a script", scripted_objects, 400},
                {"points on a path", many_points, 10000},
                {"waves", many_waves, 25}};
  for (int i = 0; i < COUNT_OF(scenes); i++) {
    int size = scenes[i].size;
    Taken small = measure(bench, scenes[i].writer, size),
          large = measure(bench, scenes[i].writer, GROWTH * size);
    printf("| %d %s: load, %d ticks and reload | %.1f ms, %.1f MiB | %d: %.1f ms, %.1f MiB | "
           "%.1f×, %.1f× | about %d× or less |\n",
           GROWTH * size, scenes[i].what, TICKS, large.seconds * 1000, large.bytes / (1 << 20),
           size, small.seconds * 1000, small.bytes / (1 << 20), large.seconds / small.seconds,
           large.bytes / small.bytes, GROWTH);
  }
}
