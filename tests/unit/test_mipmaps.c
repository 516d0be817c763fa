#include "base/random.h"
#include "base/vector.h"
#include "gpu/mipmaps.h"
#include "unit.h"

enum { MOST_SIDE = 9 };

static void check_halving(int width, int height, bool is_srgb) {
  uint8_t before[MOST_SIDE * MOST_SIDE * 4], after[sizeof before];
  for (size_t i = 0; i < sizeof before; i++) before[i] = after[i] = (uint8_t)hash_mix(i);
  mipmap_halve(after, width, height, is_srgb, false);
  for (int i = 0; i < mipmap_half(width) * mipmap_half(height) * 4; i++) {
    int channel = i % 4, x = i / 4 % mipmap_half(width), y = i / 4 / mipmap_half(width);
    bool is_light = is_srgb && channel < 3;
    double mean = 0;
    for (int corner = 0; corner < 4; corner++) {
      int column = clamp_int(2 * x + corner % 2, 0, width - 1),
          row = clamp_int(2 * y + corner / 2, 0, height - 1);
      double level = before[(row * width + column) * 4 + channel] / 255.0;
      mean += (is_light ? srgb_to_linear(level) : level) / 4;
    }
    assert_true(fabs(after[i] - 255 * (is_light ? linear_to_srgb(mean) : mean)) < 0.75);
  }
}

TEST(each_texel_is_the_mean_of_four) {
  for (int width = 1; width <= MOST_SIDE; width++)
    for (int height = 1; height <= MOST_SIDE; height++)
      for (int is_srgb = 0; is_srgb < 2; is_srgb++) check_halving(width, height, is_srgb);
}

TEST(a_flat_color_keeps_its_level) {
  for (int level = 0; level < 256; level++) {
    uint8_t rgba[16];
    memset(rgba, level, sizeof rgba);
    mipmap_halve(rgba, 2, 2, true, false);
    assert_int_equal(rgba[0], level);
    assert_int_equal(rgba[3], level);
  }
}

TEST(a_cut_out_keeps_its_cover_and_the_color_of_what_is_left) {
  enum { SIDE = 32 };
  uint8_t rgba[SIDE * SIDE][4];
  int left = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    uint8_t alpha = (uint8_t)(hash_mix((uint64_t)i) % 170);
    left += alpha >= 128;
    memcpy(rgba[i], (uint8_t[]){alpha >= 128 ? 200 : 0, alpha >= 128 ? 0 : 255, 0, alpha}, 4);
  }
  mipmap_harden_alpha(rgba[0], SIDE, SIDE, 128);
  for (int side = SIDE; side > 1; side /= 2) mipmap_halve(rgba[0], side, side, true, true);
  CHECK_NEAR(rgba[0][3] / 255.0, (double)left / (SIDE * SIDE), 0.01);
  assert_int_equal(rgba[0][0], 200);
  assert_int_equal(rgba[0][1], 0);
}

RUN_TESTS(CASE(a_cut_out_keeps_its_cover_and_the_color_of_what_is_left),
          CASE(each_texel_is_the_mean_of_four), CASE(a_flat_color_keeps_its_level))
