/* Whole ticks of large flocks, in a scene with a ground, a water, rocks and a threat. */
#include "base/random.h"
#include "bench.h"
#include "objects/flock/flock.h"
#include "platform/clock.h"

/* Cohesion is worked out once in a round, so a round is the least that can be timed fairly. */
enum { ROUND = 6 /* ticks */, SETTLING_ROUNDS = 20 };

typedef struct Shoal {
  Session session;
  Options options;
  Boids *boids;
} Shoal;

static void open_shoal(Bench *bench, Shoal *shoal, const char *const *arguments) {
  bench_open(bench, &shoal->session, &shoal->options, arguments);
  if (!session_load(&shoal->session, LOAD_RESTART)) exit(1);
  shoal->boids = &((Flock *)world_find(shoal->session.world, "fish")->state)->boids;
}

static void run_round(void *context) {
  for (int tick = 0; tick < ROUND; tick++) session_tick(&((Shoal *)context)->session);
}

static double mean_neighbors(const Shoal *shoal) {
  BoidRules rules = flock_rules(world_find(shoal->session.world, "fish"));
  BoidSums sums = {0};
  double total = 0;
  for (int begin = 0; begin < shoal->boids->count; begin += BOID_BLOCK) {
    int end = clamp_int(begin + BOID_BLOCK, 0, shoal->boids->count);
    kernels_fastest()->sense(shoal->boids, &rules, begin, end, &sums);
    for (int i = 0; i < end - begin; i++) total += sums.near[i];
  }
  return total / shoal->boids->count;
}

/* The slowest tick, over the rounds that it takes for the members to adapt. */
static double time_crush(Shoal *shoal) {
  const int rounds = 8;
  Random random = {3};
  for (int id = 0; id < shoal->boids->count; id++) {
    double x = random_unit(&random), y = random_unit(&random);
    boids_place(shoal->boids, id,
                vec3_step((Vec3){0.1, 0.1, 0.1}, (Vec3){x, y, random_unit(&random)}, 0.1));
  }
  session_tick(&shoal->session);
  bench_require(boid_grid_slot(&shoal->boids->grid, 0) ==
                    boid_grid_slot(&shoal->boids->grid, shoal->boids->count - 1),
                "the crushed flock is in one cell");
  double slowest = 0;
  for (int round = 0; round < rounds; round++)
    slowest = fmax(slowest, bench_once((Work){run_round, shoal}, bench_thread_seconds) / ROUND);
  return slowest;
}

typedef struct Pair {
  Shoal *shoals[2];
  Jobs *jobs;
} Pair;

static void run_members(void *pair, int begin, int end) {
  for (int i = begin; i < end; i++) run_round(((Pair *)pair)->shoals[i]);
}

static void run_pair(void *pair) { jobs_run(((Pair *)pair)->jobs, 2, 1, run_members, pair); }

/* Virtual cores may share a real one. This shows what two threads can gain when they share no work.
 */
static void race_apart(Shoal *alone, Shoal *paired) {
  Pair pair = {{alone, paired}, paired->session.host.jobs};
  paired->session.host.jobs = NULL;
  Times times = bench_race((Work){run_pair, &pair}, (Work){run_round, alone}, 7, clock_seconds);
  paired->session.host.jobs = pair.jobs;
  bench_ratio("The machine's limit for that: two separate flocks on 2 threads, for each",
              times.ours / 2 / ROUND, "1 thread", times.theirs / ROUND, 0);
}

static void race_threads(Bench *bench, Shoal *alone) {
  Shoal paired;
  open_shoal(bench, &paired, (const char *[]){"tests/bench/shoal.json", "--threads", "2", NULL});
  while (paired.session.world->tick < alone->session.world->tick) run_round(&paired);
  Times times = bench_race((Work){run_round, &paired}, (Work){run_round, alone}, 7, clock_seconds);
  bench_require(world_hash(paired.session.world) == world_hash(alone->session.world),
                "one thread and two give the same flock");
  bench_ratio("The same tick on 2 threads", times.ours / ROUND, "1 thread", times.theirs / ROUND,
              1.7);
  race_apart(alone, &paired);
  bench_close(&paired.session, &paired.options);
}

void bench_flock_tick(Bench *bench, Work kd_tree) {
  Shoal shoal;
  open_shoal(bench, &shoal, (const char *[]){"tests/bench/shoal.json", "--threads", "1", NULL});
  for (int round = 0; round < SETTLING_ROUNDS; round++) run_round(&shoal);
  Times times = bench_race((Work){run_round, &shoal}, kd_tree, 5, bench_thread_seconds);
  double neighbors = mean_neighbors(&shoal), spread = times.ours / ROUND;
  bench_require(fabs(neighbors - 20) < 2, "members have about 20 neighbors");
  bench_ratio("The whole tick of such a flock, with a ground, a water, rocks and a threat", spread,
              "nanoflann's index and sums", times.theirs, 12);
  race_threads(bench, &shoal);
  bench_cost("The same flock crushed into one cell: its slowest ticks", time_crush(&shoal),
             "spread out", spread, 3);
  bench_close(&shoal.session, &shoal.options);
}

void bench_flock_scale(Bench *bench) {
  Shoal small, large;
  open_shoal(bench, &small, (const char *[]){"tests/bench/shoal.json", "--threads", "1", NULL});
  double bytes = bench_heap_bytes();
  open_shoal(bench, &large,
             (const char *[]){"tests/bench/shoal.json", "--threads", "1", "--set",
                              "fish.count=1000000", "--set", "fish.radius=36.84", "--set",
                              "fish.center=[0,-38.7,0]", "--set", "floor.level=-75.5", NULL});
  Times times =
      bench_race((Work){run_round, &large}, (Work){run_round, &small}, 4, bench_thread_seconds);
  bytes = (bench_heap_bytes() - bytes) / large.boids->count;
  bench_require(fabs(mean_neighbors(&large) / mean_neighbors(&small) - 1) < 0.05,
                "both flocks are as dense");
  bench_cost("Flock of 1,000,000: a tick, for each member", times.ours / ROUND / large.boids->count,
             "100,000", times.theirs / ROUND / small.boids->count, 1.3);
  bench_amount("The same flock: memory for each member", bytes, 200, "bytes");
  bench_close(&small.session, &small.options);
  bench_close(&large.session, &large.options);
}
