/* The grass field's drawing and streaming. */
#include "bench.h"
#include "objects/grass/grass.h"
#include "objects/grass/grass_draw.h"
#include "objects/registry.h"
#include "objects/terrain/terrain_stream.h"
#include "platform/clock.h"

enum { CHUNK = 10 /* m */, CHUNKS = 5, WIDTH = 1280, HEIGHT = 720 };

/* The baseline: every blade of each visible chunk, with one mesh, out to 25 m. */
static void draw_whole_chunks(Frame *frame, Drawing *drawing) {
  const GrassParams *params = drawing->object->params;
  const Object *ground = world_find(frame->world, params->ground.name);
  GrassBlocks blocks = {0};
  Vec3 barrel = world_find(frame->world, "barrel")->now.position;
  for (int chunk = 0; chunk < CHUNKS * CHUNKS; chunk++) {
    int64_t x = ((int64_t)floor(barrel.x / CHUNK) + chunk % CHUNKS - CHUNKS / 2) * CHUNK,
            z = ((int64_t)floor(barrel.z / CHUNK) + chunk / CHUNKS - CHUNKS / 2) * CHUNK;
    Vec3 low = frame_relative(
        frame,
        (Vec3){(double)x,
               ground_height(ground, (double)x + CHUNK / 2.0, (double)z + CHUNK / 2.0, 0) - 1,
               (double)z});
    if (!view_sees_box(&frame->view, low, vec3_add(low, (Vec3){CHUNK, 3, CHUNK}))) continue;
    for (int64_t row = 0; row < CHUNK; row += 2)
      for (int64_t column = 0; column < CHUNK; column += 2)
        ARRAY_PUSH(&blocks, (GrassBlock){.plot = {.x = x + column, .z = z + row, .side = 2}});
  }
  grass_draw_whole(frame, drawing, &blocks);
  ARRAY_FREE(&blocks);
}

/* A DrawType with a stopwatch, which its drawings find by their type. */
typedef struct TimedGrass {
  DrawType type;
  void (*draw_blades)(Frame *frame, Drawing *drawing);
  double seconds;
} TimedGrass;

static void draw_timed(Frame *frame, Drawing *drawing) {
  TimedGrass *timed = (TimedGrass *)drawing->type;
  device_finish();
  double start = clock_seconds();
  timed->draw_blades(frame, drawing);
  device_finish();
  timed->seconds = clock_seconds() - start;
}

typedef uint8_t Picture[WIDTH * HEIGHT][4];

/* The correlation of the lowest quarters, where no blade is left out for its distance. Coarser
 * meshes keep it under 1, and unrelated blades give about 0.4. */
static double likeness(Picture a, Picture b) {
  const int count = WIDTH * HEIGHT / 4;
  double mean_a = 0, mean_b = 0, aa = 0, ab = 0, bb = 0;
  for (int i = 0; i < count; i++)
    mean_a += (double)a[i][0] / count, mean_b += (double)b[i][0] / count;
  for (int i = 0; i < count; i++) {
    double x = a[i][0] - mean_a, y = b[i][0] - mean_b;
    aa += x * x, ab += x * y, bb += y * y;
  }
  return ab / sqrt(aa * bb);
}

void bench_grass(Bench *bench) {
  const Shot shot = {.width = WIDTH, .height = HEIGHT, .blend = 1, .patient = true};
  TimedGrass timed = {grass_draw_type, grass_draw_type.phases[PHASE_OPAQUE], 0};
  timed.type.phases[PHASE_OPAQUE] = draw_timed;
  DrawTypeList all = registry_draw_types();
  const DrawType **types = NEW(const DrawType *, all.count);
  for (int i = 0; i < all.count; i++)
    types[i] = all.items[i] == &grass_draw_type ? &timed.type : all.items[i];

  Session session;
  Options options;
  bench_open(bench, &session, &options,
             (const char *[]){"grass-field", "--set", "meadow.flowers=0", "--set",
                              "meadow.seed_heads=0", NULL});
  session.renderer =
      renderer_create(&session.host.sources, (DrawTypeList){types, all.count}, QUALITY_HIGH);
  bool drawn = session_load(&session, LOAD_RESTART) && session_draw(&session, shot);
  double times[2][3] = {{0}};
  Picture *pictures = NEW(Picture, 2);
  for (int run = 0; drawn && run < 6; run++) {
    timed.draw_blades = run % 2 ? draw_whole_chunks : grass_draw_type.phases[PHASE_OPAQUE];
    drawn = session_draw(&session, shot);
    times[run % 2][run / 2] = timed.seconds;
    target_read(renderer_picture(session.renderer), pictures[run % 2]);
  }
  bench_require(drawn, "the field draws");
  bench_require(likeness(pictures[0], pictures[1]) > 0.75,
                "both draw the same blades near the eye");
  free(pictures);
  bench_ratio("The field's blades from its own camera, 1280×720, `high`",
              bench_median_of(times[0], 3), "whole 10 m chunks", bench_median_of(times[1], 3), 15);
  bench_close(&session, &options);
  free(types);
}

/* At four times the barrel's top speed, so that many chunks go by in a short run. */
void bench_streaming(Bench *bench) {
  const double speed = 22; /* m/s */
  Session session;
  Options options;
  bench_open(bench, &session, &options, (const char *[]){"grass-field", NULL});
  bench_require(session_load(&session, LOAD_RESTART), "the field loads");
  TerrainStream *stream = NEW(TerrainStream, 1);
  double worst = 0;
  for (int frame = -60; frame < 600; frame++) {
    double start = clock_seconds();
    Vec3 eye = vec3_scale(vec3_toward(35, 0), fmax(frame, 0) * TICK_SECONDS * speed);
    terrain_stream_update(stream, world_find(session.world, "land")->state,
                          (GroundLevels){eye, 0, GROUND_USUAL_LEVELS - 1}, GROUND_MOST_CELLS,
                          false);
    if (frame >= 0) worst = fmax(worst, clock_seconds() - start);
    clock_sleep(start + TICK_SECONDS - clock_seconds());
  }
  bench_limit("Streaming the ground at 22 m/s: the main thread's worst frame of 600", worst, 1e-3);
  terrain_stream_free(stream);
  free(stream);
  bench_close(&session, &options);
}
