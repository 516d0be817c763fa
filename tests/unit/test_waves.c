/* The sea's height, which inverts the waves' formula, against that formula run forward. */
#include "sim/kernels.h"
#include "sim/waves.h"
#include "unit.h"

static Vec3 particle(const Wave *waves, int count, double u, double v, double time) {
  Vec3 at = {u, 0, v};
  for (const Wave *wave = waves; wave < waves + count; wave++) {
    double k = TAU / wave->wavelength, angle = wave->direction * PI / 180;
    double psi =
        k * (cos(angle) * u + sin(angle) * v) - sqrt(9.81 * k) * time + wave->phase * PI / 180;
    double back = wave->steepness * wave->amplitude * sin(psi);
    at = vec3_add(at, (Vec3){-back * cos(angle), wave->amplitude * cos(psi), -back * sin(angle)});
  }
  return at;
}

static void check_sea(const Wave *waves, int count, double extent, double time, double tolerance) {
  Sea sea = {0};
  sea_set(&sea, waves, count, time, 0);
  Random random = {3};
  for (int i = 0; i < 4000; i++) {
    Vec3 rest = random_point(&random, extent), at = particle(waves, count, rest.x, rest.z, time);
    CHECK_NEAR(sea_height(&sea, at.x, at.z, time), at.y, tolerance);
    assert_true(fabs(at.y) <= sea.reach);
  }
}

static const Wave MIXED[] = {{9, 0.5, 20, 0, 1}, {4, 0.25, -250, 70, 0.8}, {1.3, 0.1, 400, 10, 0}};

TEST(no_waves_are_flat) { check_sea(MIXED, 0, 10, 3, 0); }
TEST(height_inverts_the_formula) { check_sea(MIXED, 3, 30, 1.7, 1e-7); }
TEST(it_holds_far_away_after_a_month) { check_sea(MIXED, 3, 1e5, 30 * 86400.0, 1e-6); }

TEST(it_holds_at_the_steepest) {
  const Wave cusped[] = {{TAU, 1, 35, 0, 1}},
             crossed[] = {{TAU, 0.5, 0, 0, 1}, {PI, 0.25, 15, 0, 1}};
  CHECK_NEAR(waves_steepness(crossed, 2), 1, 1e-12);
  check_sea(cusped, 1, 30, 0.4, 1e-4);
  check_sea(crossed, 2, 30, 0.4, 1e-4);
}

TEST(an_edited_wavelength_keeps_its_phase_at_the_origin) {
  Wave wave = {8, 0.2, 30, 45, 0};
  Sea sea = {0};
  sea_set(&sea, &wave, 1, 0, 0);
  for (int edit = 1; edit <= 5; edit++) {
    double time = 1000.3 * edit, before = sea_height(&sea, 0, 0, time);
    wave.wavelength += 1.1;
    sea_set(&sea, &wave, 1, time, 0);
    sea_set(&sea, &wave, 1, time + 7, 0); /* No edit, so no change. */
    CHECK_NEAR(sea_height(&sea, 0, 0, time), before, 1e-9);
    double half_period = PI / sqrt(9.81 * TAU / wave.wavelength);
    CHECK_NEAR(sea_height(&sea, 0, 0, time + half_period), -before, 1e-9);
  }
}

TEST(flow_is_a_particles_velocity_fading_with_depth) {
  const Wave wave = {12, 0.1, 50, 20, 1};
  const double dt = 1e-5, depth = 3;
  Sea sea = {0};
  sea_set(&sea, &wave, 1, 0, 0);
  for (int time = 0; time < 10; time++) {
    Vec3 moved = vec3_sub(particle(&wave, 1, 2, 5, time + dt), particle(&wave, 1, 2, 5, time - dt));
    CHECK_SAME_POINT(sea_flow(&sea, (Vec3){2, -depth, 5}, time),
                     vec3_scale(moved, exp(-TAU / wave.wavelength * depth) / (2 * dt)), 1e-6);
  }
}

TEST(the_kernels_agree_with_the_flow_far_away_after_a_month) {
  enum { POINTS = 512 };
  const double month = 30 * 86400.0;
  const Vec3 origin = {9e5, -4, -7e5}, current = {0.1, 0, -0.2};
  Sea sea = {0};
  sea_set(&sea, MIXED, COUNT_OF(MIXED), 0, 0);
  FlowTerms terms;
  sea_flow_terms(&sea, origin, month, (Vec2){current.x, current.z}, &terms);
  float at[3][POINTS], flow[2][3][POINTS];
  Random random = {8};
  for (int i = 0; i < 3 * POINTS; i++) at[i % 3][i / 3] = (float)random_between(&random, -6, 6);
  const Kernels *kernels[] = {kernels_scalar(), kernels_baseline(), kernels_avx2()};
  for (int k = 0; k < COUNT_OF(kernels) && kernels[k]; k++) {
    float(*to)[POINTS] = flow[k > 0];
    kernels[k]->sum_flows(&terms, (float *[]){at[0], at[1], at[2]},
                          (float *[]){to[0], to[1], to[2]}, POINTS);
    assert_memory_equal(flow[0], to, sizeof flow[0]);
  }
  for (int i = 0; i < POINTS; i++) {
    Vec3 exact = sea_flow(&sea, vec3_add(origin, (Vec3){at[0][i], at[1][i], at[2][i]}), month);
    CHECK_SAME_POINT(((Vec3){flow[0][0][i], flow[0][1][i], flow[0][2][i]}),
                     vec3_add(exact, current), 3e-4);
  }
}

RUN_TESTS(CASE(the_kernels_agree_with_the_flow_far_away_after_a_month), CASE(no_waves_are_flat),
          CASE(height_inverts_the_formula), CASE(it_holds_far_away_after_a_month),
          CASE(it_holds_at_the_steepest), CASE(an_edited_wavelength_keeps_its_phase_at_the_origin),
          CASE(flow_is_a_particles_velocity_fading_with_depth))
