/* Noise: its bounds, its tiling, and its slope against finite differences. */
#include "sim/noise.h"
#include "unit.h"

typedef Noise Field(double x, double y);

static Noise perlin(double x, double y) { return noise_perlin(7, x, y, 0); }
static Noise hills(double x, double y) { return noise_fractal(&(Fractal){7, 3, 0.5, 5}, x, y); }
static Noise pattern(double x, double y) { return noise_pattern(1, x, y); }

/* Returns the range that it met. */
static Vec2 check_slope(Field *field, double middle, double step, double tolerance) {
  Random random = {9};
  Vec2 range = {0};
  for (int i = 0; i < 20000; i++) {
    Vec3 at = random_point(&random, 200);
    /* Some samples straddle the lattice, where a seam would be. */
    double x = middle + (i % 8 ? at.x : round(at.x)), y = at.y - middle;
    Noise noise = field(x, y);
    CHECK_NEAR(noise.dx, (field(x + step, y).value - field(x - step, y).value) / (2 * step),
               tolerance);
    CHECK_NEAR(noise.dy, (field(x, y + step).value - field(x, y - step).value) / (2 * step),
               tolerance);
    range = (Vec2){fmin(range.x, noise.value), fmax(range.y, noise.value)};
  }
  return range;
}

static void check_range(Vec2 range) {
  CHECK(range.x >= -1 && range.x < -0.6 && range.y > 0.6 && range.y <= 1, "it runs from %g to %g",
        range.x, range.y);
}

TEST(perlin_is_bounded_and_knows_its_slope) { check_range(check_slope(perlin, 0, 1e-5, 1e-6)); }
TEST(a_fractal_is_bounded_and_knows_its_slope) { check_range(check_slope(hills, 0, 1e-5, 1e-6)); }
TEST(both_hold_far_from_the_origin) {
  check_range(check_slope(perlin, 5e9, 0x1p-10, 1e-3));
  check_range(check_slope(hills, 1e7, 0x1p-12, 1e-3));
}
TEST(the_pattern_knows_its_slope) { check_slope(pattern, 0, 1e-7, 1e-3); }

TEST(it_repeats_only_when_asked) {
  for (int i = -50; i < 50; i++) {
    double x = i * 0.375 + 0.0625, y = 0.3125 - i;
    CHECK_NEAR(noise_perlin(7, x + 8, y - 16, 8).value, noise_perlin(7, x, y, 8).value, 1e-12);
    CHECK_NEAR(pattern(x + 1, y - 1).value, pattern(x, y).value, 1e-9);
    assert_true(perlin(x + 0x1p32, y).value != perlin(x, y).value ||
                perlin(x + 0x1p32, y + 3).value != perlin(x, y + 3).value);
  }
  assert_true(noise_perlin(8, 0.3, 0.4, 0).value != perlin(0.3, 0.4).value);
}

RUN_TESTS(CASE(perlin_is_bounded_and_knows_its_slope),
          CASE(a_fractal_is_bounded_and_knows_its_slope), CASE(both_hold_far_from_the_origin),
          CASE(the_pattern_knows_its_slope), CASE(it_repeats_only_when_asked))
