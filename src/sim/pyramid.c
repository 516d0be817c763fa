#include "sim/pyramid.h"

#include "sim/pyramid_survey.h"

/* Fitted by least squares, over all directions, for wavelengths of 6 to 200 cells. */
static const double WEIGHTS[PYRAMID_TOP + 1] = {0.747, 0.54, 0.686, 0.52, 0.593, 0.546, 0.593};
enum { TILES_PER_JOB = 8, LAST_SHARED_LEVEL = 2 /* Those over it are too little work to share. */ };

double pyramid_plain_speed(double cell) { return sqrt(WEIGHTS[0] * 9.81 * cell); }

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

void pyramid_pull(Ripples *ripples, const Kernels *kernels, float stiffness, Jobs *jobs) {
  int count = ripples->tiles.count;
  Job job = {kernels, {.tiles = ripples->tiles.items, .buffer = ripples->current}};
  pyramid_survey(ripples, kernels);
  for (int level = 1; level <= PYRAMID_TOP; level++) {
    run(&job, PYRAMID_GATHER, level, count, jobs);
    if (level < PYRAMID_TOP) run(&job, PYRAMID_BLUR, level, count, jobs);
  }
  for (int level = PYRAMID_TOP; level >= 0; level--) {
    job.pass.weight = (float)(stiffness * WEIGHTS[level] / WEIGHTS[0] / (1 << level));
    run(&job, PYRAMID_SPREAD, level, count, jobs);
    if (level > 0) run(&job, PYRAMID_PULL, level, count, jobs);
  }
}
