/* The cascades and the chop, against sums of their waves taken one by one. */
#include "sim/cascade.h"
#include "sim/chop.h"
#include "sim/kernels.h"
#include "unit.h"

static const Weather GALE = {20, 70, 8e4, 2, 11, -40, 1};

static Cascade gale_cascade(int rank) {
  Cascade cascade;
  Spectrum spectrum = spectrum_of(GALE);
  cascade_init(&cascade, rank, 7, 0);
  cascade_set(&cascade, &spectrum, true);
  return cascade;
}

typedef struct Sum {
  double height, squeeze, x, z;
} Sum;

/* Each wave has its own wavenumber's frequency, and what makes up for reading between texels. */
static Sum sum_waves(const Cascade *cascade, int at_x, int at_z, double time) {
  const CascadeModes *modes = &cascade->room->modes;
  Sum sum = {0};
  for (int row = 0; row < CASCADE_MODES; row++)
    for (int column = 0; column < CASCADE_MODES; column++) {
      int x = row - CASCADE_MODES / 2, z = column - CASCADE_MODES / 2;
      double amplitude = modes->amplitude[0][row][2 * (size_t)column], waves = hypot(x, z),
             k = TAU * waves / cascade->tile;
      if (amplitude == 0) continue;
      amplitude /= sqrt((2 + cos(TAU * x / CASCADE_SIDE)) * (2 + cos(TAU * z / CASCADE_SIDE)) / 9);
      double phase = TAU * ((double)(x * at_x + z * at_z) / CASCADE_SIDE +
                            modes->phase[0][row][2 * (size_t)column] * 0x1p-32) -
                     sqrt(GRAVITY * k) * time;
      sum.height += amplitude * cos(phase), sum.squeeze += amplitude * k * cos(phase);
      sum.x -= amplitude * x / waves * sin(phase), sum.z -= amplitude * z / waves * sin(phase);
    }
  return sum;
}

TEST(a_tile_is_the_sum_of_its_waves_in_deep_water) {
  Random random = {1};
  for (int rank = 0; rank < CASCADES; rank++) {
    Cascade cascade = gale_cascade(rank);
    double time = 40 * cascade.spacing, tolerance = 2e-3 * sqrt(cascade.variance);
    const CascadeTile *tile = cascade_at(&cascade, time).from;
    for (int i = 0; i < 20; i++) {
      int x = (int)random_between(&random, 0, CASCADE_SIDE + 1),
          z = (int)random_between(&random, 0, CASCADE_SIDE);
      Sum sum = sum_waves(&cascade, x, z, time);
      CHECK_NEAR(tile->rise[z][2 * (size_t)x], sum.height, tolerance);
      CHECK_NEAR(tile->rise[z][2 * x + 1], sum.squeeze, tolerance);
      CHECK_NEAR(tile->shift[z][2 * (size_t)x], sum.x, tolerance);
      CHECK_NEAR(tile->shift[z][2 * x + 1], sum.z, tolerance);
    }
    cascade_free(&cascade);
  }
}

TEST(every_width_gives_the_same_bits) {
  Cascade cascade = gale_cascade(2);
  cascade_at(&cascade, 0);
  CascadeTile *tiles = NEW(CascadeTile, 2);
  const Kernels *kernels[] = {kernels_scalar(), kernels_baseline(), kernels_avx2()};
  for (int i = 0; i < COUNT_OF(kernels) && kernels[i]; i++) {
    kernels[i]->transform_cascade(&cascade.room->modes, 0xDEADBEEF, &tiles[i > 0]);
    assert_memory_equal(&tiles[0], &tiles[i > 0], sizeof *tiles);
  }
  assert_true(tiles->rise[5][6] != 0);
  free(tiles);
  cascade_free(&cascade);
}

TEST(the_waves_add_up_to_the_weathers_height_from_a_pond_to_a_hurricane) {
  const Weather weathers[] = {{3, 0, 30, 0, NAN, NAN, 1},   {8, 10, 5000, 0, NAN, NAN, 1},
                              {6, 45, 1e8, 0, NAN, NAN, 1}, {55, 200, 4e5, 0, NAN, NAN, 1},
                              {0, 0, 1, 2, 20, 90, 1},      {0, 0, 1, 0.1, 1.2, 0, 1}};
  for (const Weather *weather = weathers; weather < weathers + COUNT_OF(weathers); weather++) {
    Spectrum spectrum = spectrum_of(*weather);
    Wave chop[CHOP_WAVES];
    chop_generate(3, &spectrum, chop);
    double squares = 0, wind = weather->wind_speed;
    for (int i = 0; i < CHOP_WAVES; i++) squares += chop[i].amplitude * chop[i].amplitude;
    for (int rank = 1; rank < CASCADES; rank++) {
      Cascade cascade;
      cascade_init(&cascade, rank, 3, 0);
      cascade_set(&cascade, &spectrum, true);
      if (cascade_has_waves(&cascade)) cascade_at(&cascade, 0);
      for (int i = 0; cascade.room && i < CASCADE_MODES * CASCADE_MODES; i++)
        squares += pow(
            cascade.room->modes.amplitude[0][i / CASCADE_MODES][(size_t)i % CASCADE_MODES * 2], 2);
      cascade_free(&cascade);
    }
    double height = 0.0016 * wind * sqrt(fmin(weather->fetch, 23000 * wind * wind / 9.81) / 9.81) +
                    sqrt(2) * weather->swell;
    CHECK_NEAR(4 * sqrt(squares / 2) / height, 1, 1e-3);
  }
}

TEST(weather_changes_only_the_chops_amplitudes_and_never_loops_it) {
  Spectrum light = spectrum_of((Weather){0, 30, 0, 0, NAN, NAN, 0}),
           wild = spectrum_of((Weather){60, 100, 50, 30, 1, 0, 1});
  for (uint64_t seed = 0; seed < 50; seed++) {
    Wave calm[CHOP_WAVES], storm[CHOP_WAVES];
    chop_generate(seed, &light, calm);
    chop_generate(seed, &wild, storm);
    assert_true(waves_steepness(storm, CHOP_WAVES) < 1);
    for (int i = 0; i < CHOP_WAVES; i++) {
      assert_true(calm[i].wavelength == storm[i].wavelength && calm[i].phase == storm[i].phase);
      Vec3 crests = vec3_scale(vec3_toward(storm[i].direction, 0), CHOP_TILE / storm[i].wavelength);
      CHECK_SAME_POINT(crests, ((Vec3){round(crests.x), 0, round(crests.z)}), 1e-9);
    }
  }
}

TEST(the_chops_quick_height_is_that_of_its_cycloids_far_away_after_a_month) {
  Spectrum spectrum = spectrum_of((Weather){60, 0, 300, 0, NAN, NAN, 1});
  Wave waves[CHOP_WAVES];
  chop_generate(5, &spectrum, waves);
  Sea sea = {0};
  Chop chop;
  sea_set(&sea, waves, CHOP_WAVES, 0, 0);
  chop_set(&chop, &sea);
  Random random = {2};
  for (int i = 0; i < 5000; i++) {
    Vec3 at = random_point(&random, 1e6);
    double time = 30 * 86400.0 + at.y;
    CHECK_NEAR(chop_height(&chop, at.x, at.z, time), sea_height(&sea, at.x, at.z, time), 1e-4);
  }
}

RUN_TESTS(CASE(a_tile_is_the_sum_of_its_waves_in_deep_water), CASE(every_width_gives_the_same_bits),
          CASE(the_waves_add_up_to_the_weathers_height_from_a_pond_to_a_hurricane),
          CASE(weather_changes_only_the_chops_amplitudes_and_never_loops_it),
          CASE(the_chops_quick_height_is_that_of_its_cycloids_far_away_after_a_month))
