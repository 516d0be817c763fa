/* The tiled ripples against one plain table of doubles, and against what waves must do. */
#include "sim/ripples.h"
#include "unit.h"

/* Cells are 1 m and a step is 1 s, so a speed is a Courant number. */
static const RippleRules PLAIN = {.cell = 1, .speed = 0.4, .dt = 1};
enum { HALF = 90, SIDE = 2 * HALF + 1 };

typedef bool IsLand(int x, int z);
typedef struct Map {
  IsLand *is_land;
} Map;

static bool open_sea(int x, int z) { return abs(x) >= HALF || abs(z) >= HALF; }
static bool pond(int x, int z) { return hypot(x, z - 5) > 70 || hypot(x - 12, z + 2) < 6; }
static bool canal(int x, int z) { return x > 63 || abs(z) > 30; }

static void find_land(void *context, Vec2 corner, double cell,
                      bool land[RIPPLE_SIDE + 2][RIPPLE_SIDE + 2]) {
  (void)cell;
  for (int row = 0; row < RIPPLE_SIDE + 2; row++)
    for (int column = 0; column < RIPPLE_SIDE + 2; column++)
      land[row][column] = ((Map *)context)->is_land((int)corner.x + column, (int)corner.y + row);
}

static RippleRules with_land(RippleRules rules, Map *map) {
  rules.find_land = find_land, rules.context = map;
  return rules;
}

static void run(Ripples *ripples, const RippleRules *rules, int steps) {
  for (int i = 0; i < steps; i++) ripples_step(ripples, rules, NULL);
}

typedef struct Table {
  double height[SIDE][SIDE], speed[SIDE][SIDE], next[SIDE][SIDE];
  bool land[SIDE][SIDE];
} Table;

/* The weighted sum of how far a cell's wet neighbours stand over it. */
static double stencil(const Table *table, int x, int z, double edge, double corner) {
  double sum = 0;
  for (int j = z - 1; j <= z + 1; j++)
    for (int i = x - 1; i <= x + 1; i++)
      if (!table->land[j][i])
        sum += (table->height[j][i] - table->height[z][x]) * (i == x || j == z ? edge : corner);
  return sum;
}

#define EACH_WET_CELL(table)                                                                       \
  for (int z = 0; z < SIDE; z++)                                                                   \
    for (int x = 0; x < SIDE; x++)                                                                 \
      if (!(table)->land[z][x])

static void compare_with_table(IsLand *is_land, RippleRules rules, int substeps, int steps) {
  const Vec2 at = {-7.3, 4.6};
  const double radius = 3, stiffness = pow(rules.speed / substeps, 2),
               fade = exp(-rules.damping / substeps),
               blend = 1 - exp(-2 * rules.smoothing / substeps);
  Table *table = NEW(Table, 1);
  for (int i = 0; i < SIDE * SIDE; i++)
    table->land[i / SIDE][i % SIDE] = is_land(i % SIDE - HALF, i / SIDE - HALF);
  EACH_WET_CELL(table)
  table->height[z][x] = exp(-pow(hypot(x - HALF - at.x, z - HALF - at.y) / radius, 2));
  EACH_WET_CELL(table) table->speed[z][x] = -stiffness / 2 * stencil(table, x, z, 4. / 6, 1. / 6);
  for (int i = 0; i < steps * substeps; i++) {
    EACH_WET_CELL(table) {
      table->speed[z][x] =
          fade * (table->speed[z][x] + stiffness * stencil(table, x, z, 4. / 6, 1. / 6));
      table->next[z][x] =
          fade * (table->height[z][x] + blend * stencil(table, x, z, 2. / 16, 1. / 16)) +
          table->speed[z][x];
    }
    memcpy(table->height, table->next, sizeof table->next);
  }

  Ripples ripples = {0};
  Map map = {is_land};
  rules = with_land(rules, &map);
  ripples_drop(&ripples, &rules, at, radius, 1);
  int first_tiles = ripples.tiles.count;
  run(&ripples, &rules, steps);
  assert_true(ripples.tiles.count > first_tiles);
  for (int z = 0; z < SIDE; z++)
    for (int x = 0; x < SIDE; x++)
      CHECK_NEAR(ripples_height(&ripples, x - HALF, z - HALF), table->height[z][x], 1e-4);
  ripples_free(&ripples);
  free(table);
}

TEST(tiles_agree_with_one_table) {
  compare_with_table(open_sea, PLAIN, 1, 170);
  compare_with_table(
      pond, (RippleRules){.cell = 1, .dt = 1, .speed = 1.3, .damping = 0.01, .smoothing = 0.05}, 3,
      80);
}

static uint64_t stormy_hash(const Kernels *kernels, int threads, bool dispersion) {
  Map map = {canal};
  RippleRules rules = {.cell = 1, .dt = 1, .speed = 0.9, .damping = 0.02, .smoothing = 0.1};
  rules.kernels = kernels, rules.dispersion = dispersion;
  if (dispersion) rules.dt = 0.3;
  Jobs *jobs = jobs_create(threads);
  Ripples sea = {0}, narrow = {0};
  RippleRules banked = with_land(rules, &map);
  Random random = {3};
  for (int i = 0; i < 40; i++) {
    Vec3 at = random_point(&random, 200);
    ripples_drop(&sea, &rules, (Vec2){at.x, at.z}, 3, at.y / 200);
    ripples_drop(&narrow, &banked, (Vec2){at.x, 0}, 3, at.y / 200);
    ripples_step(&sea, &rules, jobs);
    ripples_step(&narrow, &banked, jobs);
  }
  assert_true(sea.tiles.count > 24);
  uint64_t hash = ripples_hash(&sea, ripples_hash(&narrow, 0));
  ripples_free(&sea);
  ripples_free(&narrow);
  jobs_destroy(jobs);
  return hash;
}

TEST(kernels_and_thread_counts_give_the_same_bits) {
  for (int disperses = 0; disperses < 2; disperses++) {
    uint64_t expected = stormy_hash(kernels_scalar(), 1, disperses);
    assert_true(stormy_hash(kernels_baseline(), 1, disperses) == expected);
    assert_true(stormy_hash(kernels_avx2(), 1, disperses) == expected);
    assert_true(stormy_hash(NULL, 2, disperses) == expected &&
                stormy_hash(NULL, 5, disperses) == expected);
  }
}

static double volume_of(const Ripples *ripples) {
  double sum = 0;
  for (int z = -HALF; z <= HALF; z++)
    for (int x = -HALF; x <= HALF; x++) sum += ripples_height(ripples, x, z);
  return sum;
}

TEST(a_pond_keeps_its_volume_and_damping_fades_it) {
  for (int damped = 0; damped < 2; damped++) {
    Map map = {pond};
    RippleRules rules = with_land(PLAIN, &map);
    rules.smoothing = 0.02, rules.damping = 0.001 * damped;
    Ripples ripples = {0};
    ripples_drop(&ripples, &rules, (Vec2){4, 0}, 5, 1); /* Partly on the island. */
    double volume = volume_of(&ripples);
    run(&ripples, &rules, 900);
    CHECK_NEAR(volume_of(&ripples) / volume, exp(-900 * rules.damping), 0.01);
    ripples_free(&ripples);
  }
}

TEST(a_drop_narrower_than_a_cell_keeps_its_volume) {
  Ripples ripples = {0};
  ripples_drop(&ripples, &PLAIN, (Vec2){-0.3, 63.8}, 0.1, 2);
  CHECK_NEAR(volume_of(&ripples) / (TAU / 2 * 0.1 * 0.1 * 2), 1, 0.03);
  ripples_free(&ripples);
}

/* Summed across the canal, half the hump runs each way, and the wall acts as a mirror. */
TEST(a_crest_comes_back_from_a_wall_as_a_crest) {
  Map map = {canal};
  RippleRules rules = with_land(PLAIN, &map);
  Ripples ripples = {0};
  ripples_drop(&ripples, &rules, (Vec2){30, 0}, 8, 1);
  run(&ripples, &rules, 150);
  for (int x = -60; x <= 63; x++) {
    double sum = 0;
    for (int z = -30; z <= 30; z++) sum += ripples_height(&ripples, x, z);
    CHECK_NEAR(sum / (8 * sqrt(TAU / 2)),
               (exp(-pow((x + 30) / 8.0, 2)) + exp(-pow((x - 37) / 8.0, 2))) / 2, 0.02);
  }
  ripples_free(&ripples);
}

TEST(calm_tiles_sleep) {
  RippleRules rules = PLAIN;
  rules.damping = 0.05;
  Ripples ripples = {0};
  ripples_drop(&ripples, &rules, (Vec2){1e7, -1e7}, 4, 1);
  run(&ripples, &rules, 60);
  assert_true(ripples.tiles.count > 0);
  run(&ripples, &rules, 240);
  assert_int_equal(ripples.tiles.count, 0);
  ripples_free(&ripples);
}

TEST(at_the_limit_the_faintest_tiles_go) {
  Ripples ripples = {0};
  for (int i = 0; i < RIPPLE_MOST_TILES + 10; i++) {
    assert_int_equal(ripples.overflowed, i > RIPPLE_MOST_TILES);
    ripples_drop(&ripples, &PLAIN, (Vec2){32 + 64 * i, 32}, 2, i % 100 == 50 ? 0.01 : 1);
  }
  assert_int_equal(ripples.tiles.count, RIPPLE_MOST_TILES);
  for (int i = 0; i < RIPPLE_MOST_TILES + 10; i++)
    CHECK_NEAR(ripples_height(&ripples, 32 + 64 * i, 32), i % 100 == 50 ? 0 : 1, 1e-6);
  run(&ripples, &PLAIN, 2);
  ripples_free(&ripples);
}

static void check_bounded(const double *speeds, int count, double smoothing, int steps) {
  Map map = {pond};
  RippleRules rules = with_land(PLAIN, &map);
  rules.smoothing = smoothing;
  Ripples ripples = {0};
  ripples_drop(&ripples, &rules, (Vec2){0, 0}, 0.7, 1);
  for (int i = 0; i < steps; i++) {
    rules.speed = speeds[i % count];
    run(&ripples, &rules, 1);
  }
  for (int z = -70; z <= 70; z++)
    for (int x = -70; x <= 70; x++) CHECK_NEAR(ripples_height(&ripples, x, z), 0, 1.5);
  ripples_free(&ripples);
}

TEST(steady_speeds_are_stable) {
  const double speeds[] = {0, 0.5, 0.501, 1};
  for (int i = 0; i < 8; i++) check_bounded(&speeds[i / 2], 1, i % 2 * 1000, 300);
}

TEST(a_speed_that_keeps_changing_is_stable) {
  check_bounded((const double[]){0.5, 0.1}, 2, 0, 600);
  check_bounded((const double[]){0.5, 0.5, 0.5, 0.51, 0.51}, 5, 0, 600);
  check_bounded((const double[]){0.45, 0.45, 0.05, 0.05, 0}, 5, 0, 600);
}

TEST(a_speed_that_rises_from_almost_nothing_is_stable) {
  check_bounded((const double[]){1e-50, 0.4}, 2, 0, 4);
}

RUN_TESTS(CASE(tiles_agree_with_one_table), CASE(kernels_and_thread_counts_give_the_same_bits),
          CASE(a_pond_keeps_its_volume_and_damping_fades_it),
          CASE(a_drop_narrower_than_a_cell_keeps_its_volume),
          CASE(a_crest_comes_back_from_a_wall_as_a_crest), CASE(calm_tiles_sleep),
          CASE(at_the_limit_the_faintest_tiles_go), CASE(steady_speeds_are_stable),
          CASE(a_speed_that_keeps_changing_is_stable),
          CASE(a_speed_that_rises_from_almost_nothing_is_stable))
