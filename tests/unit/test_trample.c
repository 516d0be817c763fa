/* Trampled grass, against the distance to the segment that was swept. */
#include "sim/trample.h"
#include "unit.h"

static double distance_to_segment(Vec2 from, Vec2 to, double x, double z) {
  Vec3 along = {to.x - from.x, 0, to.y - from.y}, offset = {x - from.x, 0, z - from.y};
  double share = clamp(vec3_dot(offset, along) / fmax(vec3_dot(along, along), 1e-30), 0, 1);
  return vec3_distance(offset, vec3_scale(along, share));
}

static void check_sweep(Vec2 from, Vec2 to, double radius) {
  Trample trample = {0};
  trample_stamp(&trample, from, to, radius);
  Random random = {2};
  for (int i = 0; i < 20000; i++) {
    double share = random_unit(&random);
    Vec3 aside = random_point(&random, 1.5 * radius);
    double x = mix(from.x, to.x, share) + aside.x, z = mix(from.y, to.y, share) + aside.z;
    CHECK_NEAR(trample_flatness(&trample, x, z),
               fmax(1 - distance_to_segment(from, to, x, z) / radius, 0),
               0.75 * TRAMPLE_CELL / radius);
  }
  trample_free(&trample);
}

TEST(a_stamp_is_a_cone) { check_sweep((Vec2){0.03, -0.2}, (Vec2){0.03, -0.2}, 3); }
TEST(a_long_sweep_has_no_gaps) { check_sweep((Vec2){-40, 17}, (Vec2){35, -22}, 0.85); }
TEST(it_is_the_same_far_away) { check_sweep((Vec2){-9e8, 9e8}, (Vec2){-9e8, 9e8 + 9}, 2); }

TEST(grass_recovers_evenly_and_its_tiles_are_freed) {
  Trample trample = {0};
  trample_recover(&trample, 1e7); /* A count this high is too much for a float. */
  trample_stamp(&trample, (Vec2){0, 0}, (Vec2){0, 0}, 10);
  double first = trample_flatness(&trample, 0, 0);
  CHECK_NEAR(first, 1, 0.01);
  for (int step = 1; step <= 300; step++) {
    trample_recover(&trample, 0.01);
    CHECK_NEAR(trample_flatness(&trample, 0, 0), fmax(first - 0.01 * step, 0), 0.01);
  }
  assert_int_equal(trample.tiles.count, 0);
  trample_free(&trample);
}

TEST(a_lighter_stamp_lifts_nothing) {
  Trample trample = {0};
  trample_stamp(&trample, (Vec2){0, 0}, (Vec2){0, 0}, 4);
  double first = trample_flatness(&trample, 0, 0);
  trample_stamp(&trample, (Vec2){3, 0}, (Vec2){3, 0}, 4);
  CHECK_NEAR(trample_flatness(&trample, 0, 0), first, 1e-6);
  CHECK_NEAR(trample_flatness(&trample, 3, 0), 1, 0.03);
  trample_free(&trample);
}

TEST(blades_lie_along_the_motion) {
  Trample trample = {0};
  trample_stamp(&trample, (Vec2){2, 9}, (Vec2){2, -9}, 1);
  const TrampleTile *tile = trample_find(&trample, 0, 0);
  CHECK(tile, "the tile at the origin is untouched");
  const int8_t *direction = tile->direction[TRAMPLE_SIDE / 2][TRAMPLE_SIDE / 2];
  CHECK_NEAR(degrees(atan2(direction[1], direction[0])), -90, 10);
  assert_null(trample_find(&trample, 5, 0));
  trample_free(&trample);
}

TEST(the_oldest_trail_makes_room) {
  const int stamps = TRAMPLE_MOST_TILES + 50;
  Trample trample = {0};
  for (int i = 0; i < stamps; i++) {
    trample_stamp(&trample, (Vec2){4.0 * i + 2, 2}, (Vec2){4.0 * i + 2, 2}, 0.5);
    trample_recover(&trample, 1e-5);
  }
  assert_true(trample.tiles.count <= TRAMPLE_MOST_TILES);
  CHECK_NEAR(trample_flatness(&trample, 2, 2), 0, 0);
  assert_true(trample_flatness(&trample, 4.0 * stamps - 2, 2) > 0.7);
  trample_free(&trample);
}

RUN_TESTS(CASE(a_stamp_is_a_cone), CASE(a_long_sweep_has_no_gaps), CASE(it_is_the_same_far_away),
          CASE(grass_recovers_evenly_and_its_tiles_are_freed), CASE(a_lighter_stamp_lifts_nothing),
          CASE(blades_lie_along_the_motion), CASE(the_oldest_trail_makes_room))
