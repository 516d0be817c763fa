/* Waves over a bed, against linear wave theory. */
#include "sim/surf.h"
#include "unit.h"

typedef struct Shape {
  double depth, slope; /* At the origin; the bed rises toward +x. */
  double island;       /* The radius of one at the origin, with cliffs. */
  double reef;         /* The depth over one that lies along x = 0. */
} Shape;

static double shape_height(const void *ground, double x, double z) {
  const Shape *shape = ground;
  if (hypot(x, z) < shape->island) return 10;
  return shape->reef > 0 && fabs(x) < 70 ? -shape->reef : shape->slope * x - shape->depth;
}

static Vec2 any_range(const void *ground, double x, double z, double reach) {
  (void)ground, (void)x, (void)z, (void)reach;
  return (Vec2){-INFINITY, INFINITY};
}

static Seabed bed_of(const Shape *shape) { return (Seabed){shape, shape_height, any_range, 0}; }

/* By bisection. */
static double wavenumber(double omega, double depth) {
  double low = 0, high = 100;
  for (int i = 0; i < 60; i++) {
    double k = (low + high) / 2;
    *(GRAVITY * k * tanh(k * depth) < omega * omega ? &low : &high) = k;
  }
  return low;
}

static Vec2 gradient_at(Shoals *shoals, const Seabed *bed, Vec2 at) {
  double phases[4];
  for (int i = 0; i < 4; i++)
    phases[i] = shoals_at(shoals, bed,
                          (Vec2){at.x + (i == 0) - (i == 1), at.y + (i == 2) - (i == 3)}, false)
                    .phase;
  return (Vec2){(phases[0] - phases[1]) / 2, (phases[2] - phases[3]) / 2};
}

static Vec2 way_of(double direction) {
  return (Vec2){cos(radians(direction)), sin(radians(direction))};
}

TEST(over_a_slope_waves_obey_dispersion_snell_and_the_flux_of_energy) {
  const struct {
    double period, direction, slope, z;
  } beaches[] = {{10, 30, 0.025, 0}, {7, -55, 0.04, 160}, {14, 10, 0.03, 3e5}};
  for (int i = 0; i < COUNT_OF(beaches); i++) {
    double omega = TAU / beaches[i].period, deep_k = omega * omega / GRAVITY;
    Vec2 way = way_of(beaches[i].direction);
    Seabed bed = bed_of(&(Shape){.slope = beaches[i].slope});
    Shoals *shoals = shoals_create(deep_k, way, 0);
    for (int depth = 2; depth <= 16; depth *= 2) {
      Vec2 at = {-depth / beaches[i].slope, beaches[i].z}, got = gradient_at(shoals, &bed, at);
      double k = wavenumber(omega, depth), sine = way.y * deep_k / k,
             slowing = deep_k / k * (1 + 2 * k * depth / sinh(2 * k * depth));
      CHECK_NEAR(hypot(got.x, got.y) / k, 1, 0.04);
      CHECK_NEAR(degrees(atan2(got.y, got.x)), degrees(asin(sine)), 3);
      ShoalPoint point = shoals_at(shoals, &bed, at, false);
      CHECK_NEAR(point.growth * point.shelter / sqrt(way.x / sqrt(1 - sine * sine) / slowing), 1,
                 0.1);
    }
    shoals_destroy(shoals);
  }
}

TEST(over_a_flat_bed_they_run_straight_at_its_speed) {
  const double omega = TAU / 9;
  Seabed bed = bed_of(&(Shape){.depth = 4});
  Shoals *shoals = shoals_create(omega * omega / GRAVITY, way_of(125), 0);
  for (int i = 0; i < 3; i++) {
    Vec2 at = {320.0 * i, -2e4 * i}, got = gradient_at(shoals, &bed, at);
    CHECK_NEAR(hypot(got.x, got.y) / wavenumber(omega, 4), 1, 0.01);
    CHECK_NEAR(degrees(atan2(got.y, got.x)), 125, 1);
    CHECK_NEAR(shoals_at(shoals, &bed, at, false).shelter, 1, 0.03);
  }
  shoals_destroy(shoals);
}

TEST(an_island_shelters_its_lee_and_waves_wrap_round_it) {
  Seabed bed = bed_of(&(Shape){.depth = 20, .island = 120});
  Shoals *shoals = shoals_create(0.05, way_of(0), 0);
  CHECK_NEAR(shoals_at(shoals, &bed, (Vec2){-150, 0}, false).shelter, 1, 0.1);
  CHECK_NEAR(shoals_at(shoals, &bed, (Vec2){150, 280}, false).shelter, 1, 0.1);
  assert_true(shoals_at(shoals, &bed, (Vec2){135, 40}, false).shelter < 0.5);
  assert_true(gradient_at(shoals, &bed, (Vec2){135, 40}).y < -0.02);
  shoals_destroy(shoals);
}

TEST(a_place_has_the_same_waves_whatever_was_asked_before) {
  Seabed bed = bed_of(&(Shape){.depth = 9, .slope = 0.01, .island = 150});
  const Vec2 places[] = {{158, 161}, {-170, 20}, {2555, 0}};
  ShoalPoint found[2][COUNT_OF(places)];
  for (int order = 0; order < 2; order++) {
    Shoals *shoals = shoals_create(0.1, way_of(40), 0);
    for (int i = 0; i < COUNT_OF(places); i++) {
      int which = order ? COUNT_OF(places) - 1 - i : i;
      found[order][which] = shoals_at(shoals, &bed, places[which], false);
    }
    shoals_destroy(shoals);
  }
  assert_memory_equal(found[0], found[1], sizeof found[0]);
}

/* From the lowest trough to the highest crest, over several sets. */
static Vec2 extremes_at(const Surf *surf, const Seabed *bed, double x, double incoming) {
  Vec2 range = {INFINITY, -INFINITY};
  for (int tick = 0; tick < 4000; tick++) {
    double height =
        surf_at(surf, bed, (Vec2){x, 0}, seabed_depth(bed, x, 0), incoming, tick / 20.0).height;
    range = (Vec2){fmin(range.x, height), fmax(range.y, height)};
  }
  return range;
}

TEST(they_grow_until_they_are_0_78_of_the_depth_and_then_run_up_the_shore) {
  const double slope = 0.02;
  Seabed bed = bed_of(&(Shape){.slope = slope});
  Surf surf = {0};
  surf_set(&surf, &(WaveSystem){.omega = TAU / 10, .way = {1, 0}});
  double highest = 0, its_depth = 0;
  for (int quarters = 24; quarters >= 4; quarters--) {
    double depth = quarters / 4.0;
    Vec2 range = extremes_at(&surf, &bed, -depth / slope, 1);
    CHECK(range.y - range.x < 0.8 * depth, "%g m high in %g m", range.y - range.x, depth);
    if (range.y - range.x > highest) highest = range.y - range.x, its_depth = depth;
  }
  CHECK_NEAR(highest / its_depth, 0.78, 0.07);
  Vec2 swash = extremes_at(&surf, &bed, 5, 1);
  assert_true(swash.x < 5 * slope && swash.y > 5 * slope);
  assert_true(extremes_at(&surf, &bed, 40, 1).y < 40 * slope);
  surf_clear(&surf);
}

TEST(a_reef_keeps_its_lagoon_calm) {
  Seabed open = bed_of(&(Shape){.depth = 4}), behind = bed_of(&(Shape){.depth = 4, .reef = 0.6});
  double heights[2];
  for (int i = 0; i < 2; i++) {
    Surf surf = {0};
    surf_set(&surf, &(WaveSystem){.omega = TAU / 10, .way = {1, 0}});
    Vec2 range = extremes_at(&surf, i ? &behind : &open, 110, 1.5);
    heights[i] = range.y - range.x;
    surf_clear(&surf);
  }
  CHECK(heights[1] < 0.4 * heights[0], "%g m behind it, and %g m with none", heights[1],
        heights[0]);
}

RUN_TESTS(CASE(over_a_slope_waves_obey_dispersion_snell_and_the_flux_of_energy),
          CASE(over_a_flat_bed_they_run_straight_at_its_speed),
          CASE(an_island_shelters_its_lee_and_waves_wrap_round_it),
          CASE(a_place_has_the_same_waves_whatever_was_asked_before),
          CASE(they_grow_until_they_are_0_78_of_the_depth_and_then_run_up_the_shore),
          CASE(a_reef_keeps_its_lagoon_calm))
