/* Ripples that disperse, against the closed forms for deep water and what banks must do. */
#include "sim/ripple_tiles.h"
#include "sim/ripples.h"
#include "sim/wake.h"
#include "unit.h"

static const double GRAVITY = 9.81;
static const RippleRules DEEP = {.cell = 0.1, .dt = 1 / 60.0, .dispersion = true};

typedef bool IsLand(int x, int z);
typedef struct Map {
  IsLand *is_land;
} Map;

static void find_land(void *context, Vec2 corner, double cell,
                      bool land[RIPPLE_SIDE + 2][RIPPLE_SIDE + 2]) {
  for (int row = 0; row < RIPPLE_SIDE + 2; row++)
    for (int column = 0; column < RIPPLE_SIDE + 2; column++)
      land[row][column] =
          ((Map *)context)
              ->is_land((int)lround(corner.x / cell) + column, (int)lround(corner.y / cell) + row);
}

static RippleRules with_land(Map *map) {
  RippleRules rules = DEEP;
  rules.find_land = find_land, rules.context = map;
  return rules;
}

static void run(Ripples *ripples, const RippleRules *rules, int steps) {
  for (int i = 0; i < steps; i++) ripples_step(ripples, rules, NULL);
}

static double at_cell(const Ripples *ripples, int x, int z) {
  return ripples_height(ripples, x * DEEP.cell, z * DEEP.cell);
}

/* Its walls cut through tiles, and through the cells of every level. */
enum { TANK = 203, TANK_START = -37 };
static bool tank(int x, int z) {
  return x < TANK_START || z < TANK_START || x >= TANK_START + TANK || z >= TANK_START + TANK;
}

static double mode_at(const int halves[2], int x, int z) {
  return cos(PI * halves[0] * (x + 0.5) / TANK) * cos(PI * halves[1] * (z + 0.5) / TANK);
}

/* How much of the mode there is in the water, after adding `more` of it. */
static double share_of_mode(Ripples *ripples, const RippleRules *rules, const int halves[2],
                            double more) {
  double sum = 0, whole = 0;
  for (int z = 0; z < TANK; z++) {
    for (int x = 0; x < TANK; x++) {
      int column = x + TANK_START + RIPPLE_SIDE, row = z + TANK_START + RIPPLE_SIDE;
      RippleTile *tile =
          ripple_tiles_wake(ripples, rules, column / RIPPLE_SIDE - 1, row / RIPPLE_SIDE - 1, 1);
      float *height =
          &tile->heights[ripples->current][row % RIPPLE_SIDE + 1][column % RIPPLE_SIDE + 1];
      double mode = mode_at(halves, x, z);
      *height += (float)(more * mode);
      sum += *height * mode, whole += mode * mode;
    }
  }
  return sum / whole;
}

/* Crests reflect as crests, so a product of cosines stands in a tank, and swings at ω² = g k. */
TEST(standing_waves_follow_the_dispersion_relation) {
  static const int modes[][2] = {{2, 0},  {3, 2},   {7, 0},   {6, 9}, {17, 0},
                                 {0, 29}, {25, 25}, {44, 13}, {67, 0}};
  for (int i = 0; i < COUNT_OF(modes); i++) {
    Map map = {tank};
    RippleRules rules = with_land(&map);
    Ripples ripples = {0};
    double omega = sqrt(GRAVITY * PI * hypot(modes[i][0], modes[i][1]) / (TANK * rules.cell));
    share_of_mode(&ripples, &rules, modes[i], 1);
    /* To about where it passes through level for the third time. */
    int steps = (int)round(2.5 * PI / omega / rules.dt);
    run(&ripples, &rules, steps);
    double found =
        (2 * PI + acos(share_of_mode(&ripples, &rules, modes[i], 0))) / (steps * rules.dt);
    CHECK(fabs(found / omega - 1) < 0.04, "mode %d swings at %g for %g", i, found, omega);
    run(&ripples, &rules, (int)round(3 * PI / found / rules.dt) - steps);
    CHECK_NEAR(share_of_mode(&ripples, &rules, modes[i], 0), -1, 0.1);
    ripples_free(&ripples);
  }
}

/* Two ponds with ragged shores and islets, and between them a slanting wall two cells thick. */
static int side_of_wall(int x, int z) { return 3 * x + z - 20; }
static bool ponds(int x, int z) {
  return hypot(x, z) > 70 + 6 * sin(x * 0.4) * cos(z * 0.3) || abs(side_of_wall(x, z)) < 3 ||
         hash_add(hash_add(1, (uint64_t)x), (uint64_t)z) % 150 == 0;
}

TEST(a_pond_keeps_its_volume_and_its_waves_to_itself) {
  /* The second has the longest substep that there can be. */
  for (int is_long = 0; is_long < 2; is_long++) {
    Map map = {ponds};
    RippleRules rules = with_land(&map);
    if (is_long) rules.dt = 0.062;
    Ripples ripples = {0};
    ripples_drop(&ripples, &rules, (Vec2){-2, 0}, 0.3, 1);
    ripples_drop(&ripples, &rules, (Vec2){-1, -3}, 0.07, 1);
    double first = 0, first_squares = 0;
    for (int round = 0; round < 8; round++, run(&ripples, &rules, 500)) {
      double volume = 0, squares = 0, beyond = 0;
      for (int z = -80; z <= 80; z++) {
        for (int x = -80; x <= 80; x++) {
          double height = at_cell(&ripples, x, z);
          volume += height, squares += height * height;
          if (side_of_wall(x, z) > 0) beyond = fmax(beyond, fabs(height));
        }
      }
      if (round == 0) first = volume, first_squares = squares;
      CHECK_NEAR(volume / first, 1, 0.002);
      CHECK_NEAR(beyond, 0, 1e-9);
      /* In time, half of the energy is in the water's speed. */
      if (round > 0) CHECK_NEAR(squares / first_squares, 0.5, 0.12);
    }
    ripples_free(&ripples);
  }
}

TEST(a_pond_that_is_level_stays_so) {
  Map map = {ponds};
  RippleRules rules = with_land(&map);
  Ripples ripples = {0};
  for (int i = 0; i < 16; i++) {
    RippleTile *tile = ripple_tiles_wake(&ripples, &rules, i % 4 - 2, i / 4 - 2, 1);
    for (int row = 1; row <= RIPPLE_SIDE; row++)
      for (int column = 1; column <= RIPPLE_SIDE; column++)
        tile->heights[0][row][column] = (float)!tile->land[row][column];
  }
  run(&ripples, &rules, 100);
  for (int z = -80; z <= 80; z++)
    for (int x = -80; x <= 80; x++) CHECK_NEAR(at_cell(&ripples, x, z), !ponds(x, z), 1e-3);
  ripples_free(&ripples);
}

static Imprint box_of(double length, double beam) {
  Vec2 spacing = {length / IMPRINT_SIDE, beam / IMPRINT_SIDE};
  Imprint imprint = {IMPRINT_SIDE, IMPRINT_SIDE, .spacing = spacing,
                     .first = {(spacing.x - length) / 2, (spacing.y - beam) / 2}};
  memset(imprint.depths, IMPRINT_DEEPEST, sizeof imprint.depths);
  imprint_raise_mound(&imprint);
  return imprint;
}

/* It comes to the origin after `steps`. Returns the most tiles that were ever awake. */
static int sail(Ripples *ripples, const RippleRules *rules, Vec2 ahead, double speed, int steps) {
  Imprint hull = box_of(0.6, 0.6);
  int most = 0;
  for (int left = steps; left > 0; left--) {
    double from = -speed * rules->dt * left, to = from + speed * rules->dt;
    wake_leave(ripples, rules, &hull, (Berth){{ahead.x * from, ahead.y * from}, ahead},
               (Berth){{ahead.x * to, ahead.y * to}, ahead}, 0.1);
    ripples_step(ripples, rules, NULL);
    most = ripples->tiles.count > most ? ripples->tiles.count : most;
  }
  return most;
}

/* Along Kelvin's line, at asin(1/3), the waves are an Airy function of the way across. That is
 * greatest a little inside the line, and on it has fallen to 0.66 of that. */
TEST(a_wake_fills_kelvins_wedge_at_any_speed_and_heading) {
  static const double cases[][2] = {{1.7, 0}, {1.6, 0.785}, {2.1, 2}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    double speed = cases[i][0], heading = cases[i][1], length = TAU * speed * speed / GRAVITY;
    Ripples ripples = {0};
    RippleRules rules = DEEP;
    rules.damping = 0.02;
    sail(&ripples, &rules, (Vec2){cos(heading), sin(heading)}, speed,
         (int)(24 * length / speed * 60));
    for (int side = -1; side <= 1; side += 2) {
      double peak = 0, edge = 0;
      for (int tenths = 100; tenths < 350; tenths++) {
        double angle = heading + PI + side * radians(tenths / 10.0), squares = 0;
        for (int j = 0; j < 200; j++) {
          double r = length * (6 + j / 50.0);
          squares += r * pow(ripples_height(&ripples, r * cos(angle), r * sin(angle)), 2);
        }
        peak = fmax(peak, squares);
        if (sqrt(squares) > 0.66 * sqrt(peak)) edge = tenths / 10.0;
      }
      CHECK_NEAR(edge, degrees(asin(1 / 3.0)), 1.5);
    }
    ripples_free(&ripples);
  }
}

static double foam_at(const Ripples *ripples, int x, int z) {
  const RippleTile *tile =
      ripple_tiles_find(ripples, (int64_t)floor(x / 64.0), (int64_t)floor(z / 64.0));
  return tile && tile->most_foam > 0 ? tile->foam[(int)wrap(z, 64)][(int)wrap(x, 64)] : 0;
}

TEST(a_wake_follows_its_hull_with_foam_and_sleeps_once_that_stops) {
  RippleRules rules = DEEP;
  rules.damping = 0.6, rules.foam_life = 6;
  Ripples brief = {0}, ripples = {0};
  int most = sail(&brief, &rules, (Vec2){1, 0}, 2, 1200);
  assert_true(sail(&ripples, &rules, (Vec2){1, 0}, 2, 4800) <= most + 4);
  CHECK_NEAR(ripples_height(&ripples, -3, 0.5), ripples_height(&brief, -3, 0.5), 5e-4);
  assert_true(fabs(ripples_height(&ripples, -3, 0.5)) > 1e-3);
  assert_true(foam_at(&ripples, -8, 0) > 0.4 && foam_at(&ripples, -50, 0) > 0.05);
  assert_true(foam_at(&ripples, -50, 0) < foam_at(&ripples, -8, 0) / 2);
  CHECK_NEAR(foam_at(&ripples, 10, 0) + foam_at(&ripples, -30, 20) + foam_at(&ripples, -125, 0), 0,
             0);
  run(&ripples, &rules, 1500);
  assert_int_equal(ripples.tiles.count, 0);
  ripples_free(&brief);
  ripples_free(&ripples);
}

TEST(dispersion_can_come_and_go_and_the_land_can_move) {
  Map map = {ponds};
  RippleRules rules = with_land(&map);
  rules.speed = 0.9, rules.damping = 0.1;
  Ripples ripples = {0};
  ripples_drop(&ripples, &rules, (Vec2){-2, 0}, 0.3, 1);
  for (int i = 0; i < 120; i++) {
    rules.dispersion = i % 3 > 0;
    if (i % 20 == 19)
      map.is_land = map.is_land == ponds ? tank : ponds, ripples_survey(&ripples, &rules);
    run(&ripples, &rules, 1 + i % 7);
  }
  assert_true(ripples_peak(&ripples) > 1e-3);
  for (int z = -80; z <= 80; z++)
    for (int x = -80; x <= 80; x++) CHECK_NEAR(at_cell(&ripples, x, z), 0, 0.2);
  ripples_free(&ripples);
}

RUN_TESTS(CASE(standing_waves_follow_the_dispersion_relation),
          CASE(a_pond_keeps_its_volume_and_its_waves_to_itself),
          CASE(a_pond_that_is_level_stays_so),
          CASE(a_wake_fills_kelvins_wedge_at_any_speed_and_heading),
          CASE(a_wake_follows_its_hull_with_foam_and_sleeps_once_that_stops),
          CASE(dispersion_can_come_and_go_and_the_land_can_move))
