#include "sim/pyramid.h"

#include "sim/spectrum.h"

/* Fitted by least squares to the speeds of crests and of groups, in all directions, for wavelengths
 * of 6 to 200 cells. */
static const double WEIGHTS[PYRAMID_TOP + 1] = {0.645, 0.649, 0.617, 0.564, 0.567, 0.565, 0.57};
static const double HURRY = 0.09; /* Fitted to the rings of a drop. */
enum { TILES_PER_JOB = 8, LAST_SHARED_LEVEL = 2 /* Those over it are too little work to share. */ };

double pyramid_plain_speed(double cell) { return sqrt(WEIGHTS[0] * GRAVITY * cell); }

/* It is even, so that water which starts at rest gets its first pull after half of it. */
uint32_t pyramid_period(double courant) { return courant < 0.19 ? 4 : 2; }

typedef struct Job {
  const Kernels *kernels;
  PyramidPass pass;
} Job;

static void run_job(void *context, int begin, int end) {
  const Job *job = context;
  job->kernels->pass_pyramids(&job->pass, begin, end);
}

static void run(Job *job, PyramidStage stage, int level, int count, Jobs *jobs) {
  job->pass.stage = stage, job->pass.level = level;
  if (level > LAST_SHARED_LEVEL)
    run_job(job, 0, count);
  else
    jobs_run(jobs, count, TILES_PER_JOB, run_job, job);
}

void pyramid_take_heights(RippleTile *tile, int buffer, const Kernels *kernels) {
  kernels->pass_pyramids(&(PyramidPass){&tile, PYRAMID_GATHER, 1, .buffer = buffer}, 0, 1);
}

void pyramid_solve(Ripples *ripples, const Kernels *kernels, Jobs *jobs) {
  const double period = pyramid_period(ripples->courant),
               stiffness = period * ripples->courant * ripples->courant;
  int count = ripples->tiles.count;
  Job job = {kernels, {.tiles = ripples->tiles.items}};
  for (int level = 1; level < PYRAMID_TOP; level++) {
    run(&job, PYRAMID_BLUR, level, count, jobs);
    run(&job, PYRAMID_GATHER, level + 1, count, jobs);
  }
  for (int level = PYRAMID_TOP; level > 0; level--) {
    /* Pulls that are far apart hurry a wave by the square of its phase between them, so they are
     * weakened to match. */
    double hurry = HURRY * period * stiffness / (1 << level);
    job.pass.weight = (float)(stiffness * WEIGHTS[level] / WEIGHTS[0] / (1 << level) / (1 + hurry));
    run(&job, PYRAMID_SPREAD, level, count, jobs);
    run(&job, PYRAMID_PULL, level, count, jobs);
  }
}

void pyramid_add_to_speeds(RippleTile *tile, const Kernels *kernels) {
  kernels->pass_pyramids(&(PyramidPass){&tile, PYRAMID_SPREAD, .level = 0}, 0, 1);
}
