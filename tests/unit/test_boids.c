/* Whole steps of a flock: the same bits from every kernel and thread count, and its invariants. */
#include "swarm.h"

static Boids run(int count, double half, int steps, const Kernels *kernel, Jobs *jobs) {
  const BoidRules rules = swarm_rules();
  Boids boids = swarm_create(count, (Vec3){0}, half);
  for (int step = 0; step < steps; step++) boids_step(&boids, &rules, kernel, jobs);
  return boids;
}

static void check_same_bits(const Boids *expected, Boids actual) {
  size_t bytes = (size_t)expected->count * sizeof(float);
  assert_memory_equal(expected->id, actual.id, bytes);
  for (int f = 0; f < BOID_FIELDS; f++)
    assert_memory_equal(expected->now.field[f], actual.now.field[f], bytes);
  boids_free(&actual);
}

TEST(every_kernel_gives_the_scalar_bits) {
  /* Counts that leave lanes empty, and a crush in which candidates are sampled. */
  const struct {
    int count, steps;
    double half;
  } flocks[] = {{1, 50, 1}, {13, 300, 1}, {771, 300, 4}, {1001, 30, 0.05}};
  const Kernels *kernels[] = {kernels_baseline(), kernels_avx2()};
  for (int i = 0; i < COUNT_OF(flocks); i++) {
    Boids scalar = run(flocks[i].count, flocks[i].half, flocks[i].steps, kernels_scalar(), NULL);
    for (int k = 0; k < COUNT_OF(kernels) && kernels[k]; k++)
      check_same_bits(&scalar,
                      run(flocks[i].count, flocks[i].half, flocks[i].steps, kernels[k], NULL));
    boids_free(&scalar);
  }
}

TEST(the_thread_count_changes_nothing) {
  const int count = 17003; /* Enough for several jobs in every stage. */
  Boids alone = run(count, 10, 8, kernels_fastest(), NULL);
  for (int threads = 2; threads <= 5; threads += 3) {
    Jobs *jobs = jobs_create(threads);
    check_same_bits(&alone, run(count, 10, 8, kernels_fastest(), jobs));
    jobs_destroy(jobs);
  }
  boids_free(&alone);
}

TEST(members_move_by_their_velocity_within_the_limits) {
  enum { COUNT = 300 };
  const BoidRules rules = swarm_rules();
  Boids boids = run(COUNT, 3, 1, kernels_fastest(), NULL);
  for (int step = 0; step < 200; step++) {
    Vec3 was[COUNT], heading[COUNT];
    for (int id = 0; id < COUNT; id++) {
      was[id] = swarm_member(&boids, BOID_X, id);
      heading[id] = vec3_unit(swarm_member(&boids, BOID_VX, id), VEC3_UP);
    }
    boids_step(&boids, &rules, kernels_fastest(), NULL);
    for (int id = 0; id < COUNT; id++) {
      Vec3 velocity = swarm_member(&boids, BOID_VX, id);
      double speed = vec3_length(velocity);
      CHECK_NEAR(speed, clamp(speed, rules.min_speed, rules.max_speed), 1e-5);
      CHECK_SAME_POINT(swarm_member(&boids, BOID_X, id), vec3_step(was[id], velocity, rules.dt),
                       1e-5);
      CHECK_SAME_POINT(vec3_unit(velocity, VEC3_UP), heading[id], 3 * rules.turn_rate * rules.dt);
    }
  }
  boids_free(&boids);
}

TEST(members_on_one_spot_part) {
  const BoidRules rules = swarm_rules();
  Boids boids = {0};
  for (int i = 0; i < 400; i++) boids_add(&boids, (Vec3){0}, (Vec3){0}, 1);
  for (int step = 0; step < 120; step++) boids_step(&boids, &rules, kernels_fastest(), NULL);
  for (int a = 0; a < boids.count; a++)
    for (int b = 0; b < a; b++)
      CHECK(vec3_distance(swarm_member(&boids, BOID_X, a), swarm_member(&boids, BOID_X, b)) > 1e-4,
            "%d and %d are still together", a, b);
  boids_free(&boids);
}

TEST(truncating_keeps_the_first_members) {
  Boids whole = run(500, 3, 20, kernels_fastest(), NULL);
  Boids cut = run(500, 3, 20, kernels_fastest(), NULL);
  boids_truncate(&cut, 123);
  assert_int_equal(cut.count, 123);
  for (int id = 0; id < cut.count; id++)
    CHECK_SAME_POINT(swarm_member(&cut, BOID_X, id), swarm_member(&whole, BOID_X, id), 0);
  boids_free(&whole);
  boids_free(&cut);
}

RUN_TESTS(CASE(every_kernel_gives_the_scalar_bits), CASE(the_thread_count_changes_nothing),
          CASE(members_move_by_their_velocity_within_the_limits), CASE(members_on_one_spot_part),
          CASE(truncating_keeps_the_first_members))
