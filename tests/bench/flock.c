#include "base/random.h"
#include "bench.h"
#include "kd_tree.h"
#include "sim/boids.h"

enum { MEMBERS = 100000, NEIGHBORS = 20 };

typedef struct Race {
  Boids boids;
  BoidRules rules;
  float (*members)[6];
  NeighborSums *ours, *theirs;
} Race;

/* A sort leaves the twins in `before`, and the next wants them in `now`. */
static void stand_still(Boids *boids) {
  for (int f = 0; f < BOID_TWINS; f++) {
    float *held = boids->now.field[f];
    boids->now.field[f] = boids->before.field[f], boids->before.field[f] = held;
  }
}

static void run_grid(void *context) {
  Race *race = context;
  boids_sort(&race->boids, race->rules.sight, NULL);
  BoidSums sums = {0};
  for (int begin = 0; begin < MEMBERS; begin += BOID_BLOCK) {
    int end = begin + BOID_BLOCK < MEMBERS ? begin + BOID_BLOCK : MEMBERS;
    kernels_fastest()->sense(&race->boids, &race->rules, begin, end, &sums);
    for (int i = 0; i < end - begin; i++)
      race->ours[begin + i] =
          (NeighborSums){sums.near[i],
                         {sums.velocity[0][i], sums.velocity[1][i], sums.velocity[2][i]},
                         {sums.push[0][i], sums.push[1][i], sums.push[2][i]}};
  }
  stand_still(&race->boids);
}

static void run_tree(void *context) {
  Race *race = context;
  kd_tree_sums((const float(*)[6])race->members, MEMBERS, race->rules.sight, race->rules.spacing,
               race->theirs);
}

static bool agree(const NeighborSums *a, const NeighborSums *b) {
  float error = fabsf(a->near - b->near);
  for (int axis = 0; axis < 3; axis++)
    error += fabsf(a->velocity[axis] - b->velocity[axis]) + fabsf(a->push[axis] - b->push[axis]);
  return error < 1e-3F;
}

void bench_flock(Bench *bench) {
  Race race = {.rules = {.sight = 1, .spacing = 0.5F, .neighbors = NEIGHBORS},
               .members = memory_new(MEMBERS, sizeof *race.members),
               .ours = NEW(NeighborSums, MEMBERS),
               .theirs = NEW(NeighborSums, MEMBERS)};
  Random random = {1};
  double radius = cbrt((double)MEMBERS / NEIGHBORS);
  while (race.boids.count < MEMBERS) {
    Vec3 at = {random_between(&random, -1, 1), random_between(&random, -1, 1),
               random_between(&random, -1, 1)};
    if (vec3_length(at) < 1)
      boids_add(&race.boids, vec3_scale(at, radius),
                vec3_toward(random_between(&random, 0, 360), 20), 1);
  }
  /* Both sides get members that are sorted by cell, as they nearly are from one tick to the next.
   */
  boids_sort(&race.boids, race.rules.sight, NULL);
  for (int i = 0; i < MEMBERS; i++)
    for (int field = 0; field < 6; field++)
      race.members[i][field] = race.boids.before.field[field][i];
  stand_still(&race.boids);

  Times times =
      bench_race((Work){run_grid, &race}, (Work){run_tree, &race}, 5, bench_thread_seconds);
  int agreeing = 0;
  for (int i = 0; i < MEMBERS; i++) agreeing += agree(&race.ours[i], &race.theirs[i]);
  bench_require(agreeing == MEMBERS, "the grid and the k-d tree give the same sums");
  bench_ratio("Flock of 100,000 with 20 neighbors, one thread: index and rule sums", times.ours,
              "nanoflann", times.theirs, 7);
  bench_flock_tick(bench, (Work){run_tree, &race});
  boids_free(&race.boids);
  free(race.members);
  free(race.ours);
  free(race.theirs);
}
