/* Random grounds: their slopes against finite differences, and their bounds against samples. */
#include "sim/relief.h"
#include "unit.h"

enum { COLUMNS = 7, ROWS = 4, FORMS = 6 };

typedef struct Ground {
  Relief relief;
  Landform forms[FORMS];
  float samples[COLUMNS * ROWS];
} Ground;

static void make_ground(Ground *ground, Random *random, int round) {
  for (int i = 0; i < COLUMNS * ROWS; i++)
    ground->samples[i] = (float)random_between(random, -0.5 * UINT16_MAX, 2 * UINT16_MAX);
  for (int i = 0; i < FORMS; i++) {
    Vec3 at = random_point(random, 20);
    ground->forms[i] = (Landform){(LandformKind)((i + round) % 3), at.x, at.z, 1, at.y, NAN, i % 2};
    ground->forms[i].radius = random_between(random, 2, 30);
    if (i % 2) ground->forms[i].core = random_between(random, 0, 0.9);
  }
  Vec3 tilt = random_point(random, 0.3);
  ground->relief = (Relief){
      .level = 50 * tilt.y,
      .amplitude = round % 2,
      .slope = {tilt.x, tilt.z},
      .noise = {(uint64_t)round, 9, 0.5, 3},
      .map = {round % 4 < 2 ? ground->samples : NULL, COLUMNS, ROWS, {3, -4}, {40, 25}, 0, 0.5, 1},
      .landforms = ground->forms,
      .landform_count = round % (FORMS + 1)};
  ground->relief.map.height = random_between(random, -9, 9);
}

TEST(slopes_match_finite_differences) {
  const double step = 1e-6;
  Random random = {1};
  for (int round = 0; round < 200; round++) {
    Ground ground;
    make_ground(&ground, &random, round);
    const Relief *relief = &ground.relief;
    for (int i = 0; i < 100; i++) {
      Vec3 at = i ? random_point(&random, 45) : (Vec3){ground.forms[0].x, 0, ground.forms[0].z};
      GroundPoint point = relief_at(relief, at.x, at.z);
      CHECK_NEAR(point.slope_x, (relief_at(relief, at.x + step, at.z).height - point.height) / step,
                 2e-3);
      CHECK_NEAR(point.slope_z, (relief_at(relief, at.x, at.z + step).height - point.height) / step,
                 2e-3);
    }
  }
}

TEST(the_bounds_hold_every_height_and_slope_in_reach) {
  Random random = {2};
  for (int round = 0; round < 2000; round++) {
    Ground ground;
    make_ground(&ground, &random, round);
    Vec3 middle = random_point(&random, 40);
    double reach = random_between(&random, 0, 20);
    Vec2 range = relief_range(&ground.relief, middle.x, middle.z, reach);
    double steepest = relief_steepest(&ground.relief, middle.x, middle.z, reach);
    for (int i = 0; i < 60; i++) {
      Vec3 at = vec3_add(middle, random_point(&random, reach));
      GroundPoint point = relief_at(&ground.relief, at.x, at.z);
      double height = point.height, slope = hypot(point.slope_x, point.slope_z);
      CHECK(slope <= steepest + 1e-9, "a slope of %g is over %g", slope, steepest);
      CHECK(height >= range.x - 1e-9 && height <= range.y + 1e-9, "%g is outside %g to %g", height,
            range.x, range.y);
    }
  }
}

RUN_TESTS(CASE(slopes_match_finite_differences),
          CASE(the_bounds_hold_every_height_and_slope_in_reach))
