/* Cohesion, against a weighted mean over every member. */
#include "swarm.h"

/* How much a member at `other` counts for one at `own`, along one axis, in cells. */
static double tent(double own, double other) { return fmax(1 - fabs(floor(other) + 0.5 - own), 0); }

static void check_pull(int count, Vec3 middle, double half) {
  const float cell = 2;
  Boids boids = swarm_create(count, middle, half);
  float *const *position = &boids.now.field[BOID_X];
  boid_cohesion_build(&boids.cohesion, position, count, cell);
  boid_cohesion_pull(&boids.cohesion, position, &boids.now.field[BOID_PULL_X], 0, count);
  for (int i = 0; i < count; i++) {
    Vec3 own = vec3_scale(swarm_member(&boids, BOID_X, i), 1 / cell), sum = {0};
    double total = 0;
    for (int j = 0; j < count; j++) {
      Vec3 other = vec3_scale(swarm_member(&boids, BOID_X, j), 1 / cell);
      double weight = tent(own.x, other.x) * tent(own.y, other.y) * tent(own.z, other.z);
      sum = vec3_step(sum, vec3_sub(other, own), weight);
      total += weight;
    }
    CHECK_SAME_POINT(swarm_member(&boids, BOID_PULL_X, i), vec3_scale(sum, 1 / total), 1e-4);
  }
  boids_free(&boids);
}

TEST(a_lone_member_feels_nothing) { check_pull(1, (Vec3){-7, 3, 0}, 1); }
TEST(a_crowd_pulls_toward_its_weighted_centroid) { check_pull(800, (Vec3){-1, 0, 1}, 5); }
TEST(the_table_grows_for_a_scattered_flock) { check_pull(2000, (Vec3){0, -20, 0}, 16); }

RUN_TESTS(CASE(a_lone_member_feels_nothing), CASE(a_crowd_pulls_toward_its_weighted_centroid),
          CASE(the_table_grows_for_a_scattered_flock))
