#include "bench.h"
#include "gpu/gl.h"
#include "platform/clock.h"
#include "session/live.h"

enum { SAVES = 20, RELOADS = 200, BATCHES = 9, MOST_GL_NAMES = 20000 };
static const Shot SMALL = {.width = 64, .height = 36, .blend = 1, .patient = true};

/* Writes the player's own file into the scratch folder, with a changed last line. */
static void save_copy(Bench *bench, const char *name, int version) {
  char *from = text_format("%s/%s", bench->data_folder, name),
       *to = text_format("%s/%s", bench->scratch_folder,
                         text_ends_with(name, ".json") ? path_name(name) : name);
  Text text = {0};
  Report report = {0};
  bool read = file_read(from, 1 << 20, &text, &report);
  text_printf(&text, text_ends_with(name, ".json") ? "// %d\n" : "scene.sky.haze = 1 + %d %% 2\n",
              version);
  bench_require(read && file_write(to, text.data, text.length, &report), "the scene can be copied");
  report_clear(&report);
  text_free(&text);
  free(from);
  free(to);
}

static int count_gl_objects(void) {
  int count = 0;
  for (GLuint name = 1; name < MOST_GL_NAMES; name++)
    count += glIsTexture(name) + glIsBuffer(name) + glIsProgram(name) + glIsShader(name) +
             glIsFramebuffer(name) + glIsRenderbuffer(name) + glIsVertexArray(name);
  return count;
}

static void reload_often(Bench *bench, Session *session, const char *script, int count) {
  for (int i = 1; i <= count; i++) {
    if (i % 50 == 0) save_copy(bench, script, i / 50);
    bench_require(session_load(session, LOAD_RELOAD) &&
                      (i % 50 != 0 || session_draw(session, SMALL)),
                  "the scene reloads");
  }
  renderer_finish(session->renderer);
}

/* A leak shows in every batch. llvmpipe's pool of queued work is on the same heap, and takes a few
 * steps of a megabyte or so to reach its full size. */
static void check_growth(Bench *bench, Session *session, const char *script) {
  reload_often(bench, session, script, RELOADS);
  int objects = count_gl_objects();
  double growth[BATCHES];
  for (int batch = 0; batch < BATCHES; batch++) {
    double before = bench_heap_bytes();
    reload_often(bench, session, script, RELOADS);
    growth[batch] = bench_heap_bytes() - before;
  }
  printf("| %d reloads of `lake`: growth of the heap (median of %d such batches), and in OpenGL "
         "objects | %+.0f KiB, %+d | | | none |\n",
         RELOADS, BATCHES, bench_median_of(growth, BATCHES) / 1024, count_gl_objects() - objects);
}

/* The worst of several saves, of the JSON and of the Lua in turn, polled as --watch does. */
static void time_saves(Bench *bench, const char *scene, bool with_growth) {
  char *files[2] = {text_format("scenes/%s.json", scene), text_format("scripts/%s.lua", scene)},
       *path = text_format("%s/%s.json", bench->scratch_folder, scene);
  for (int i = 0; i < 2; i++) save_copy(bench, files[i], 0);
  Session session;
  Options options;
  Live live;
  bench_open(bench, &session, &options, (const char *[]){path, NULL});
  session_start_renderer(&session, QUALITY_LOW);
  bench_require(live_start(&live, &session) && session.world && session_draw(&session, SMALL),
                "the scene loads");
  double worst = 0;
  for (int save = 0; save < SAVES; save++) {
    save_copy(bench, files[save % 2], save / 2 + 1);
    double start = clock_seconds();
    do clock_sleep(0.004);
    while (!live_follow_saves(&live) && clock_seconds() - start < 5);
    worst = fmax(worst, clock_seconds() - start);
    bench_require(renderer_compiled(session.renderer) == 0,
                  "a reload compiles no shader that is unchanged");
  }
  char *work = text_format("From a save of `%s` to the swap, worst of %d", scene, SAVES);
  bench_limit(work, worst, 0.05);
  if (with_growth) check_growth(bench, &session, files[1]);
  bench_close(&session, &options);
  free(work);
  free(path);
  free(files[0]);
  free(files[1]);
}

void bench_reload(Bench *bench) {
  time_saves(bench, "underwater", false);
  time_saves(bench, "grass-field", false);
  time_saves(bench, "lake", true);
}
