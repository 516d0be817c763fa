/* The grid and the rule sums, against a search of every pair. */
#include "swarm.h"

typedef struct Layout {
  int count;
  Vec3 middle;
  double half;
} Layout;

/* Round the origin, cells have negative coordinates and runs wrap round the table. In the wide
 * cube, far cells share slots. Past 4096 members the table has another shape. */
static const Layout LAYOUTS[] = {{1, {0, 0, 0}, 1},     {7, {0, 0, 0}, 0.6},
                                 {900, {0, 0, 0}, 4},   {900, {-300, -41, -977}, 4},
                                 {3000, {0, 0, 0}, 14}, {4500, {3, -2, 0}, 8}};

static Vec3 sorted_position(const Boids *boids, int index) {
  return boid_vector(&boids->before, BOID_X, (size_t)index);
}

/* Returns whether a run wrapped. */
static bool check_query(const Boids *boids, int member, uint32_t span) {
  BoidRun runs[BOID_GRID_RUNS];
  uint32_t slot = boid_grid_slot(&boids->grid, member);
  int run_count = boid_grid_runs(&boids->grid, slot, slot + span - 1, runs);
  int *visits = NEW(int, boids->count);
  for (int run = 0; run < run_count; run++)
    for (uint32_t j = runs[run].begin; j < runs[run].end; j++) visits[j]++;
  for (int j = 0; j < boids->count; j++) {
    double distance = vec3_distance(sorted_position(boids, member), sorted_position(boids, j));
    CHECK(visits[j] == 1 || (visits[j] == 0 && distance >= 1), "%d meets %d, %g away, %d times",
          member, j, distance, visits[j]);
  }
  free(visits);
  return run_count > 9;
}

TEST(runs_hold_every_neighbor_once) {
  int wrapped = 0;
  for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
    Boids boids = swarm_create(LAYOUTS[i].count, LAYOUTS[i].middle, LAYOUTS[i].half);
    boids_sort(&boids, 1, NULL);
    for (int member = 0; member < boids.count; member++)
      wrapped += check_query(&boids, member, 1 + (uint32_t)member % BOID_GRID_SPAN);
    boids_free(&boids);
  }
  CHECK(wrapped > 10, "only %d queries wrapped", wrapped);
}

TEST(the_sort_is_stable_and_keeps_each_member_whole) {
  Boids boids = swarm_create(2000, (Vec3){0}, 4), unsorted = swarm_create(2000, (Vec3){0}, 4);
  for (int f = BOID_TWINS; f < BOID_FIELDS; f++)
    for (int id = 0; id < boids.count; id++)
      boids.now.field[f][id] = unsorted.now.field[f][id] = (float)(id * BOID_FIELDS + f);
  boids_sort(&boids, 1, NULL);
  for (int id = 0; id < boids.count; id++) {
    uint32_t index = boids.index_of[id];
    assert_int_equal(boids.id[index], id);
    for (int f = 0; f < BOID_FIELDS; f++)
      CHECK_NEAR((f < BOID_TWINS ? boids.before : boids.now).field[f][index],
                 unsorted.now.field[f][id], 0);
  }
  boids_free(&unsorted);
  for (int i = 1; i < boids.count; i++) {
    uint32_t earlier = boid_grid_slot(&boids.grid, i - 1), later = boid_grid_slot(&boids.grid, i);
    assert_true(earlier < later || (earlier == later && boids.id[i - 1] < boids.id[i]));
  }
  boids_free(&boids);
}

TEST(cells_round_down_and_never_overflow) {
  const float samples[] = {0, 0.5F, 1, -0.001F, -1, -1.5F, 123456.7F, -123456.7F};
  for (int i = 0; i < COUNT_OF(samples); i++)
    CHECK_NEAR(boid_cell(samples[i]), floorf(samples[i]), 0);
  assert_true(boid_cell(INFINITY) > 0 && boid_cell(-INFINITY) < 0);
}

/* Returns how many neighbours it compared. A pair on the very edge of a range is a matter of
 * rounding, so a member that has one is passed over. */
static int check_sums(const Boids *boids, const BoidRules *rules, int member,
                      const BoidSums *sums) {
  const double reach = fminf(boids->before.field[BOID_REACH][member], boids->grid.cell);
  const double spacing2 = rules->spacing * rules->spacing;
  int near = 0, seen = 0, at = member % BOID_BLOCK;
  Vec3 velocity = {0}, push = {0};
  for (int j = 0; j < boids->count; j++) {
    Vec3 away = vec3_sub(sorted_position(boids, member), sorted_position(boids, j));
    double distance = vec3_length(away), distance2 = distance * distance;
    if (fabs(distance - reach) < 1e-5 || fabs(distance - rules->sight) < 1e-5) return 0;
    if (j == member || distance > reach) continue;
    near++;
    seen += distance < rules->sight;
    if (distance < rules->sight)
      velocity = vec3_add(velocity, boid_vector(&boids->before, BOID_VX, (size_t)j));
    if (distance < rules->spacing)
      push = vec3_step(push, away, (spacing2 - distance2) / (distance2 + 0.02 * spacing2));
  }
  CHECK_NEAR(sums->near[at], near, 0);
  CHECK_NEAR(sums->seen[at], seen, 0);
  Vec3 summed = {sums->velocity[0][at], sums->velocity[1][at], sums->velocity[2][at]};
  CHECK_SAME_POINT(summed, velocity, 1e-4);
  CHECK_SAME_POINT(((Vec3){sums->push[0][at], sums->push[1][at], sums->push[2][at]}), push, 1e-4);
  return near;
}

TEST(rule_sums_match_brute_force) {
  const BoidRules rules = swarm_rules();
  int pairs = 0;
  for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
    Boids boids = swarm_create(LAYOUTS[i].count, LAYOUTS[i].middle, LAYOUTS[i].half);
    boids_sort(&boids, 1, NULL);
    for (int begin = 0; begin < boids.count; begin += BOID_BLOCK) {
      int end = clamp_int(begin + BOID_BLOCK, 0, boids.count);
      BoidSums sums = {0};
      kernels_fastest()->sense(&boids, &rules, begin, end, &sums);
      for (int member = begin; member < end; member++)
        pairs += check_sums(&boids, &rules, member, &sums);
    }
    boids_free(&boids);
  }
  CHECK(pairs > 10000, "only %d pairs were compared", pairs);
}

RUN_TESTS(CASE(runs_hold_every_neighbor_once), CASE(the_sort_is_stable_and_keeps_each_member_whole),
          CASE(cells_round_down_and_never_overflow), CASE(rule_sums_match_brute_force))
