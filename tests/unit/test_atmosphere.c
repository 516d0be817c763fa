/* Daylight: usable at every hour, and the colours that anyone can check by looking up. */
#include "sim/atmosphere.h"
#include "unit.h"

static bool is_light(Color color) {
  return color.r >= 0 && color.g >= 0 && color.b >= 0 && color.r + color.g + color.b < 1e3;
}

static Color sky_at(const Daylight *light, int row, int column) {
  const float *sky = light->sky[row][column];
  return (Color){sky[0], sky[1], sky[2]};
}

TEST(every_hour_is_finite_and_never_black) {
  const double hazes[] = {0, 1, 10};
  for (int i = 0; i < COUNT_OF(hazes); i++) {
    for (int elevation = -90; elevation <= 90; elevation += abs(elevation) <= 15 ? 3 : 18) {
      Daylight light;
      atmosphere_light(sin(radians(elevation)), hazes[i], &light);
      CHECK(is_light(light.key) && is_light(light.cloud_key) && is_light(light.ambient) &&
                light.ambient.b > 1e-3 && light.night >= 0 && light.night <= 1,
            "bad light at %d degrees in haze %g", elevation, hazes[i]);
      for (int row = 0; row < SKY_ROWS; row++)
        for (int column = 0; column < SKY_COLUMNS; column++)
          CHECK(is_light(sky_at(&light, row, column)), "bad sky at %d degrees", elevation);
    }
  }
}

TEST(noon_is_blue_sunset_is_red_and_night_is_dim) {
  Daylight noon, sunset, night;
  atmosphere_light(0.9, 1, &noon);
  atmosphere_light(0.03, 1, &sunset);
  atmosphere_light(-1, 1, &night);
  Color away = sky_at(&noon, SKY_ROWS / 2, SKY_COLUMNS - 1);
  assert_true(away.b > away.g && away.g > away.r);
  assert_true(sunset.key.r > 2 * sunset.key.b && noon.key.r < 2 * noon.key.b);
  assert_true(night.key.g + night.ambient.g < 0.5 * (noon.key.g + noon.ambient.g));
  assert_true(noon.night == 0 && noon.key_sign == 1 && night.night == 1 && night.key_sign == -1);
}

TEST(following_the_sun_gives_about_the_exact_light) {
  DaylightMemo *memo = NEW(DaylightMemo, 1);
  Daylight exact, followed;
  for (int i = 0; i <= 300; i++) {
    double height = pow(i / 150.0 - 1, 3), haze = 1 + (i > 200);
    atmosphere_light(height, haze, &exact);
    atmosphere_follow(memo, height, haze, &followed);
    CHECK_NEAR(followed.key.r, exact.key.r, 0.01);
    CHECK_NEAR(followed.ambient.b, exact.ambient.b, 0.01);
    CHECK_NEAR(sky_at(&followed, 3, 2).g, sky_at(&exact, 3, 2).g, 0.01);
    assert_int_equal(followed.key_sign, exact.key_sign);
  }
  free(memo);
}

RUN_TESTS(CASE(following_the_sun_gives_about_the_exact_light),
          CASE(every_hour_is_finite_and_never_black),
          CASE(noon_is_blue_sunset_is_red_and_night_is_dim))
