/* The generated sea: its cascades against FFTW, and the cost of a height. */
#include "base/random.h"
#include "bench.h"
#include "objects/water/water.h"

#include <fftw3.h>

enum { ROUND = 20, ROUNDS = 30, FIELDS = 2, HEIGHTS = 20000 };

typedef struct Transforms {
  Ocean *ocean;
  int64_t key;
  fftwf_complex *modes, *places;
  fftwf_plan plan;
} Transforms;

/* A moment that is a key further on needs one new key. */
static void run_cascades(void *context) {
  Transforms *work = context;
  for (int i = 0; i < ROUND; i++, work->key++)
    for (Cascade *cascade = work->ocean->cascades; cascade < work->ocean->cascades + CASCADES;
         cascade++)
      cascade_at(cascade, (double)work->key * cascade->spacing);
}

static void run_fftw(void *context) {
  for (int i = 0; i < ROUND * CASCADES * FIELDS; i++) fftwf_execute(((Transforms *)context)->plan);
}

/* FFTW takes one of our tiles to its frequencies, and must bring it back. */
static void check_against_fftw(Transforms *work) {
  const CascadeTile *tile = cascade_at(&work->ocean->cascades[1], 0).from;
  for (int i = 0; i < CASCADE_SIDE * CASCADE_SIDE; i++) {
    work->places[i][0] = tile->shift[i / CASCADE_SIDE][(size_t)i % CASCADE_SIDE * 2];
    work->places[i][1] = tile->rise[i / CASCADE_SIDE][(size_t)i % CASCADE_SIDE * 2];
  }
  fftwf_plan forward = fftwf_plan_dft_2d(CASCADE_SIDE, CASCADE_SIDE, work->places, work->modes,
                                         FFTW_FORWARD, FFTW_ESTIMATE);
  fftwf_execute(forward);
  fftwf_destroy_plan(forward);
  for (int i = 0; i < CASCADE_SIDE * CASCADE_SIDE; i++) {
    int x = (i + CASCADE_MODES / 2) % CASCADE_SIDE,
        z = (i / CASCADE_SIDE + CASCADE_MODES / 2) % CASCADE_SIDE;
    float scale = x < CASCADE_MODES && z < CASCADE_MODES ? 1.0F / (CASCADE_SIDE * CASCADE_SIDE) : 0;
    work->modes[i][0] *= scale, work->modes[i][1] *= scale;
  }
  fftwf_execute(work->plan);
  for (int i = 0; i < CASCADE_SIDE * CASCADE_SIDE; i++)
    bench_require(fabsf(work->places[i][1] -
                        tile->rise[i / CASCADE_SIDE][(size_t)i % CASCADE_SIDE * 2]) < 1e-4F,
                  "FFTW gives the cascade's heights from its band");
}

static void race_fftw(Ocean *ocean) {
  const size_t count = (size_t)CASCADE_SIDE * CASCADE_SIDE;
  Transforms work = {ocean, .modes = fftwf_alloc_complex(count),
                     .places = fftwf_alloc_complex(count)};
  work.plan = fftwf_plan_dft_2d(CASCADE_SIDE, CASCADE_SIDE, work.modes, work.places, FFTW_BACKWARD,
                                FFTW_MEASURE);
  check_against_fftw(&work);
  Times times = bench_race((Work){run_cascades, &work}, (Work){run_fftw, &work}, ROUNDS,
                           bench_thread_seconds);
  bench_cost("The sea's 4 cascades, one thread: moving their waves on, and 8 transforms of 128²",
             times.ours / ROUND, "FFTW's transforms alone", times.theirs / ROUND, 2.2);
  fftwf_destroy_plan(work.plan);
  fftwf_free(work.modes), fftwf_free(work.places);
}

static void run_heights(void *context) {
  const Object *water = context;
  Random random = {1};
  double sum = 0;
  for (int i = 0; i < HEIGHTS; i++) {
    double x = random_between(&random, -100, 0);
    sum +=
        water->type->water.height(water, x, random_between(&random, -50, 50), water->world->time);
  }
  bench_require(isfinite(sum) && sum != 0, "the sea has waves");
}

static void time_heights(Bench *bench, const char *scene, double start, const char *work,
                         bool races) {
  Session session;
  Options options;
  bench_open(bench, &session, &options, (const char *[]){scene, "--threads", "1", NULL});
  if (!session_load(&session, LOAD_RESTART)) exit(1);
  while (session.world->time < start) session_tick(&session);
  Object *water = world_find(session.world, "sea");
  if (races) race_fftw(((Water *)water->state)->ocean);
  double best = INFINITY;
  for (int i = 0; i < ROUNDS; i++)
    best = fmin(best, bench_once((Work){run_heights, water}, bench_thread_seconds));
  bench_limit(work, best / HEIGHTS, 1e-6);
  bench_close(&session, &options);
}

void bench_sea(Bench *bench) {
  time_heights(bench, "ocean", 70, "`height` at random places in the gale of `ocean`", true);
  time_heights(bench, "beach", 1,
               "`height` at random places in the surf of `beach`, with the ground's", false);
}
