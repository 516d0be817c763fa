/* What the player itself spends on a frame at full size: a tick, the culling and the uploads. The
 * driver's drawing is cut out, so this is the least that a frame can take on any GPU. */
#include "bench.h"
#include "gpu/gl.h"
#include "platform/clock.h"

/* NOLINTBEGIN(bugprone-easily-swappable-parameters): these are OpenGL's. */
static void skip_draw(GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei instances) {
  (void)mode, (void)type, (void)at, (void)count, (void)instances;
}

static void skip(GLenum what) { (void)what; }

static void skip_clear(GLenum what, GLint index, const GLfloat *value) {
  (void)what, (void)index, (void)value;
}

static void skip_copy(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1,
                      GLint to_y1, GLbitfield what, GLenum filter) {
  (void)x0, (void)y0, (void)x1, (void)y1, (void)to_x0, (void)to_y0, (void)to_x1, (void)to_y1;
  (void)what, (void)filter;
}
/* NOLINTEND(bugprone-easily-swappable-parameters) */

typedef struct Driving {
  double median, p99; /* Seconds for a whole frame. */
  double tick, rest;  /* The medians of its two parts. */
  Drawn most;
} Driving;

static Driving drive(Bench *bench, const char *scene, Quality quality, int frames,
                     int ticks_apart) {
  Shot shot = {.width = 1920, .height = 1080, .blend = 1, .patient = true};
  Session session;
  Options options;
  bench_open(bench, &session, &options, (const char *[]){scene, NULL});
  session_start_renderer(&session, quality);
  bool drawn = session_load(&session, LOAD_RESTART) && session_draw(&session, shot);
  shot.patient = false;
  Driving found = {0};
  double *times = NEW(double, frames), *ticks = NEW(double, frames), *rests = NEW(double, frames);
  for (int frame = 0; drawn && frame < frames; frame++) {
    double start = clock_seconds();
    for (int tick = 0; drawn && tick < ticks_apart; tick++) drawn = session_tick(&session);
    ticks[frame] = clock_seconds() - start;
    drawn = drawn && session_draw(&session, shot);
    times[frame] = clock_seconds() - start;
    rests[frame] = times[frame] - ticks[frame];
  }
  bench_require(drawn, "the scene plays");
  found.most = session.stats.most_drawn;
  found.tick = bench_median_of(ticks, frames);
  found.rest = bench_median_of(rests, frames);
  found.median = bench_median_of(times, frames);
  found.p99 = times[frames * 99 / 100];
  free(times);
  free(ticks);
  free(rests);
  bench_close(&session, &options);
  return found;
}

static Driving report_scene(Bench *bench, const char *scene, int frames, double most) {
  Driving found = drive(bench, scene, QUALITY_HIGH, frames, 1);
  char *work = text_format("`%s`: the player's share of a frame at 1920×1080 and `high`", scene);
  bench_limit(work, found.median, most);
  free(work);
  return found;
}

/* The most of a frame each second for three minutes. */
static void count_drawn(Bench *bench, const char *scene) {
  Drawn high = drive(bench, scene, QUALITY_HIGH, 180, 60).most,
        medium = drive(bench, scene, QUALITY_MEDIUM, 180, 60).most;
  char *work = text_format("`%s`: the largest frame at 1920×1080 and `high`", scene);
  bench_amount(work, high.triangles / 1e3, 2500, "thousand triangles");
  bench_amount("The same: its draws", high.draws, 200, "draws");
  bench_amount("The same at `medium`", medium.triangles / 1e3, 600, "thousand triangles");
  free(work);
}

void bench_driving(Bench *bench) {
  PFNGLDRAWELEMENTSINSTANCEDPROC draw = glad_glDrawElementsInstanced;
  PFNGLCLEARBUFFERFVPROC clear = glad_glClearBufferfv;
  PFNGLBLITFRAMEBUFFERPROC copy = glad_glBlitFramebuffer;
  PFNGLGENERATEMIPMAPPROC shrink = glad_glGenerateMipmap;
  glad_glDrawElementsInstanced = skip_draw, glad_glBlitFramebuffer = skip_copy;
  glad_glClearBufferfv = skip_clear, glad_glGenerateMipmap = skip;
  Strings scenes = bench_shipped_scenes(bench);
  ARRAY_EACH (scene, &scenes)
    bench_limit("The same: p99", report_scene(bench, *scene, 2400, 3e-3).p99, 12e-3);
  Driving multitude = report_scene(bench, "multitude", 300, 1.0 / 60);
  bench_limit("The same: its tick alone", multitude.tick, 1.0 / 60);
  bench_limit("The same: without its tick", multitude.rest, 2.5e-3);
  bench_amount("The same: its largest frame in a minute",
               drive(bench, "multitude", QUALITY_HIGH, 60, 60).most.triangles / 1e3, 2500,
               "thousand triangles");
  ARRAY_EACH (scene, &scenes) count_drawn(bench, *scene);
  strings_free(&scenes);
  glad_glDrawElementsInstanced = draw, glad_glBlitFramebuffer = copy;
  glad_glClearBufferfv = clear, glad_glGenerateMipmap = shrink;
}
