/* A meadow at night with 200 lights in view, beside the same with 8. */
#include "bench.h"
#include "platform/clock.h"

enum { WIDTH = 1280, HEIGHT = 720, MANY = 200, FEW = 8 };

/* The lights stand on a sunflower's spiral, so that any number covers the same disc evenly. */
static char *write_scene(const Bench *bench, int count, double range) {
  const double radius = 20, golden_angle = 2.39996323;
  Text text = {0};
  text_put(
      &text,
      "{\"version\": 1, \"objects\": {"
      "\"camera\": {\"position\": [0, 26, 34], \"target\": [0, 0, 3], \"fov\": 60}, "
      "\"sky\": {\"sun_elevation\": -20}, \"land\": {\"type\": \"terrain\", \"amplitude\": 0}, "
      "\"meadow\": {\"type\": \"grass\", \"ground\": \"land\"}");
  for (int i = 0; i < count; i++) {
    double away = radius * sqrt((i + 0.5) / count);
    text_printf(&text,
                ", \"lamp%d\": {\"type\": \"light\", \"position\": [%g, 1.2, %g], \"range\": %g}",
                i, away * cos(golden_angle * i), away * sin(golden_angle * i), range);
  }
  text_put(&text, "}}");
  char *path = text_format("%s/lamps-%d.json", bench->scratch_folder, count);
  Report report = {0};
  bench_require(file_write(path, text.data, text.length, &report),
                "a scene to measure can be written");
  text_free(&text);
  return path;
}

static void draw_frame(void *session) {
  const Shot shot = {.width = WIDTH, .height = HEIGHT, .blend = 1, .patient = true};
  bench_require(session_draw(session, shot), "the meadow is drawn");
  device_finish();
}

static double brightness(const Session *session) {
  uint8_t *picture = NEW(uint8_t, 4 * WIDTH * HEIGHT);
  target_read(renderer_picture(session->renderer), picture);
  double sum = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++) sum += picture[4 * i + 1];
  free(picture);
  return sum;
}

static void race(Bench *bench, double range, double most) {
  Session sessions[2];
  Options options[2];
  char *paths[2] = {write_scene(bench, MANY, range), write_scene(bench, FEW, range)};
  for (int i = 0; i < 2; i++) {
    bench_open(bench, &sessions[i], &options[i], (const char *[]){paths[i], NULL});
    session_start_renderer(&sessions[i], QUALITY_HIGH);
    bench_require(session_load(&sessions[i], LOAD_RESTART), "the meadow loads");
    draw_frame(&sessions[i]);
  }
  bench_require(brightness(&sessions[0]) > 1.2 * brightness(&sessions[1]),
                "more lights make a brighter picture");
  Times times = bench_race((Work){draw_frame, &sessions[0]}, (Work){draw_frame, &sessions[1]}, 5,
                           clock_seconds);
  char *work = text_format("A frame of a meadow, 1280×720, `high`, with %d lights in view that "
                           "reach %g m",
                           MANY, range);
  bench_cost(work, times.ours, "8 lights", times.theirs, most);
  free(work);
  for (int i = 0; i < 2; i++) {
    bench_close(&sessions[i], &options[i]);
    free(paths[i]);
  }
}

void bench_lamps(Bench *bench) {
  race(bench, 4, 2);
  race(bench, 15, 0); /* Here about a hundred lights reach each point. */
}
