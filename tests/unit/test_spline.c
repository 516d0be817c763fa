/* The spline, against shapes whose length is known and the conditions that define it. */
#include "base/random.h"
#include "sim/spline.h"
#include "unit.h"

static const double EXPONENTS[] = {0, 0.5, 1};

TEST(a_line_is_ridden_evenly_and_clamped) {
  const Vec3 direction = {2.0 / 7, -3.0 / 7, 6.0 / 7};
  const Vec3 points[] = {
      {0, 0, 0}, vec3_scale(direction, 3), vec3_scale(direction, 8), vec3_scale(direction, 14)};
  for (int i = 0; i < COUNT_OF(EXPONENTS); i++) {
    Spline spline = {0};
    spline_build(&spline, points, COUNT_OF(points), false, EXPONENTS[i]);
    CHECK_NEAR(spline.length, 14, 1e-9);
    for (int step = -10; step < 150; step++) {
      Vec3 tangent, at = spline_at(&spline, step * 0.1, &tangent);
      CHECK_SAME_POINT(at, vec3_scale(direction, clamp(step * 0.1, 0, 14)), 1e-6);
      CHECK_SAME_POINT(vec3_unit(tangent, VEC3_UP), direction, 1e-9);
    }
    spline_free(&spline);
  }
}

TEST(a_circle_has_its_circumference_and_wraps) {
  const double radius = 5;
  Vec3 points[128];
  for (int i = 0; i < COUNT_OF(points); i++)
    points[i] = vec3_scale(vec3_toward(360.0 * i / COUNT_OF(points), 0), radius);
  Spline spline = {0};
  spline_build(&spline, points, COUNT_OF(points), true, 0.5);
  CHECK_NEAR(spline.length, TAU * radius, 1e-5);
  for (int step = -100; step < 200; step++)
    CHECK_SAME_POINT(spline_at(&spline, step * 0.37, NULL),
                     vec3_scale(vec3_toward(degrees(step * 0.37 / radius), 0), radius), 1e-5);
  spline_free(&spline);
}

/* Through x = 0, 3, 1 at uniform knots, the second cubic is 3 + t/2 - 15 t²/4 + 5 t³/4. It stops
 * dead and turns back where its derivative is 0, inside a piece. */
TEST(a_cusp_is_measured_exactly) {
  const double t = 1 - sqrt(13.0 / 15), furthest = 3 + t / 2 - 3.75 * t * t + 1.25 * t * t * t;
  Spline spline = {0};
  spline_build(&spline, (const Vec3[]){{0, 0, 0}, {3, 0, 0}, {1, 0, 0}}, 3, false, 0);
  CHECK_NEAR(spline.length, 2 * furthest - 1, 1e-5 * spline.length);
  for (int step = -200; step <= 200; step++) {
    double past = step * 0.01;
    CHECK_NEAR(spline_at(&spline, furthest + past, NULL).x, furthest - fabs(past),
               1e-5 * spline.length);
  }
  spline_free(&spline);
}

enum { SCATTERED = 9 };

static Spline scattered(Vec3 points[SCATTERED], int count, bool closed, double exponent) {
  Random random = {11};
  for (int i = 0; i < SCATTERED; i++) points[i] = random_point(&random, 10);
  Spline spline = {0};
  spline_build(&spline, points, count, closed, exponent);
  return spline;
}

static void check_joints(int count, bool closed, double exponent) {
  Vec3 points[SCATTERED];
  Spline spline = scattered(points, count, closed, exponent);
  for (int i = 0; i < (closed ? count : count - 1); i++) {
    int next = (i + 1) % count;
    Cubic in = spline.cubics[i];
    Vec3 slope = vec3_step(vec3_step(in.b, in.c, 2), in.d, 3), bend = vec3_step(in.c, in.d, 3);
    CHECK_SAME_POINT(in.a, points[i], 1e-9);
    CHECK_SAME_POINT(vec3_add(vec3_add(in.a, in.b), vec3_add(in.c, in.d)), points[next], 1e-9);
    if (!closed && i == 0) CHECK_NEAR(vec3_length(in.c), 0, 1e-9);
    if (!closed && next == count - 1) {
      CHECK_NEAR(vec3_length(bend), 0, 1e-9);
      continue;
    }
    double ratio = pow(vec3_distance(points[next], points[(next + 1) % count]) /
                           vec3_distance(points[i], points[next]),
                       exponent);
    CHECK_SAME_POINT(vec3_scale(slope, ratio), spline.cubics[next].b, 1e-8);
    CHECK_SAME_POINT(vec3_scale(bend, ratio * ratio), spline.cubics[next].c, 1e-8);
  }
  spline_free(&spline);
}

TEST(joints_are_c2_with_natural_or_periodic_ends) {
  for (int count = 2; count <= SCATTERED; count++) {
    for (int i = 0; i < COUNT_OF(EXPONENTS); i++) {
      check_joints(count, false, EXPONENTS[i]);
      check_joints(count, true, EXPONENTS[i]);
    }
  }
}

TEST(distance_matches_a_fine_polyline) {
  const int steps = 20000;
  Vec3 points[SCATTERED];
  Spline spline = scattered(points, SCATTERED, true, 0);
  Vec3 last = points[0];
  double walked = 0;
  for (int i = 0; i < SCATTERED; i++) {
    Cubic c = spline.cubics[i];
    for (int step = 1; step <= steps; step++) {
      double t = (double)step / steps;
      Vec3 at = vec3_step(c.a, vec3_step(c.b, vec3_step(c.c, c.d, t), t), t);
      walked += vec3_distance(at, last);
      last = at;
      if (step % 97 == 0) CHECK_SAME_POINT(spline_at(&spline, walked, NULL), at, 1e-4);
    }
  }
  CHECK_NEAR(spline.length, walked, 1e-4);
  spline_free(&spline);
}

TEST(a_repeated_point_counts_once) {
  const Vec3 a = {0, 0, 0}, b = {4, 1, 0}, c = {1, 0, 5};
  Spline plain = {0}, repeated = {0};
  spline_build(&plain, (const Vec3[]){a, b, c}, 3, true, 0.5);
  spline_build(&repeated, (const Vec3[]){a, a, b, b, b, c, a}, 7, true, 0.5);
  CHECK_NEAR(repeated.length, plain.length, 0);
  assert_false(spline_has_extent((const Vec3[]){b, b, b}, 3));
  assert_true(spline_has_extent((const Vec3[]){b, b, c}, 3));
  spline_free(&plain);
  spline_free(&repeated);
}

TEST(the_nearest_point_is_as_near_as_any_of_a_fine_polyline) {
  enum { SAMPLES = 4000 };
  Random random = {1};
  for (int round = 0; round < 60; round++) {
    Vec3 points[7];
    for (int i = 0; i < COUNT_OF(points); i++)
      points[i] = (Vec3){random_between(&random, -500, 500), random_between(&random, -50, 50),
                         random_between(&random, -500, 500)};
    Spline spline = {0};
    spline_build(&spline, points + 1, 2 + round % 5, round % 2, EXPONENTS[round % 3]);
    double least = INFINITY;
    for (int i = 0; i <= SAMPLES; i++)
      least = fmin(least,
                   vec3_distance(points[0], spline_at(&spline, spline.length * i / SAMPLES, NULL)));
    Vec3 found = spline_at(&spline, spline_nearest(&spline, points[0], 0, spline.length), NULL);
    CHECK(vec3_distance(points[0], found) < least + 0.25, "round %d missed", round);

    double along = spline.length * random_unit(&random);
    CHECK_NEAR(spline_nearest(&spline, spline_at(&spline, along, NULL), along, -1e9), along, 1e-4);
    spline_free(&spline);
  }
}

RUN_TESTS(CASE(the_nearest_point_is_as_near_as_any_of_a_fine_polyline),
          CASE(a_line_is_ridden_evenly_and_clamped), CASE(a_circle_has_its_circumference_and_wraps),
          CASE(a_cusp_is_measured_exactly), CASE(joints_are_c2_with_natural_or_periodic_ends),
          CASE(distance_matches_a_fine_polyline), CASE(a_repeated_point_counts_once))
