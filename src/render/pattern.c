#include "render/pattern.h"

#include "base/memory.h"
#include "sim/noise.h"

enum { SIDE = 256 };
/* Slopes are stored per feature, over this. */
static const double SLOPE_RANGE = 4;

static uint16_t pack(double signed_unit) {
  return (uint16_t)lround(clamp(0.5 + 0.5 * signed_unit, 0, 1) * UINT16_MAX);
}

static double unpack(double texel) { return texel * (2.0 / UINT16_MAX) - 1; }

/* A software renderer filters 8-bit texels several times as fast as any others. */
void pattern_create(Pattern *pattern, Quality quality) {
  uint16_t *texel = pattern->texels = NEW(uint16_t, SIDE * SIDE * 4);
  for (int row = 0; row < SIDE; row++) {
    for (int column = 0; column < SIDE; column++) {
      double x = (column + 0.5) / SIDE, y = (row + 0.5) / SIDE;
      Noise first = noise_pattern(0, x, y);
      *texel++ = pack(first.value);
      *texel++ = pack(noise_pattern(1, x, y).value);
      *texel++ = pack(first.dx / PATTERN_FEATURES / SLOPE_RANGE);
      *texel++ = pack(first.dy / PATTERN_FEATURES / SLOPE_RANGE);
    }
  }
  bool is_coarse = quality == QUALITY_LOW;
  void *texels = memory_new((size_t)SIDE * SIDE * 4, is_coarse ? 1 : sizeof(float));
  for (int i = 0; i < SIDE * SIDE * 4; i++) {
    double value = (double)pattern->texels[i] / UINT16_MAX;
    if (is_coarse)
      ((uint8_t *)texels)[i] = (uint8_t)lround(value * UINT8_MAX);
    else
      ((float *)texels)[i] = (float)value;
  }
  TextureShape shape = {SIDE, SIDE, .format = is_coarse ? TEXELS_RGBA8 : TEXELS_RGBA16F,
                        .repeats = true};
  TexelBox whole = {.width = SIDE, .height = SIDE};
  texture_fit(&pattern->sharp, shape);
  texture_write(&pattern->sharp, whole, texels);
  shape.mipmaps = true;
  shape.one_level = is_coarse;
  texture_fit(&pattern->texture, shape);
  if (is_coarse) {
    texture_write_image(&pattern->texture, 0, texels, 0);
  } else {
    texture_write(&pattern->texture, whole, texels);
    texture_make_mipmaps(&pattern->texture);
  }
  free(texels);
}

void pattern_free(Pattern *pattern) {
  texture_free(&pattern->texture);
  texture_free(&pattern->sharp);
  free(pattern->texels);
}

Vec2 pattern_read(const Pattern *pattern, double u, double v) {
  double x = u * SIDE - 0.5, y = v * SIDE - 0.5, values[2];
  int64_t column = (int64_t)x - (x < 0), row = (int64_t)y - (y < 0);
  const uint16_t *below = pattern->texels + (row & (SIDE - 1)) * SIDE * 4,
                 *above = pattern->texels + ((row + 1) & (SIDE - 1)) * SIDE * 4;
  int64_t left = (column & (SIDE - 1)) * 4, right = ((column + 1) & (SIDE - 1)) * 4;
  x -= (double)column, y -= (double)row;
  for (int i = 0; i < 2; i++)
    values[i] = unpack(mix(mix(below[left + i], below[right + i], x),
                           mix(above[left + i], above[right + i], x), y));
  return (Vec2){values[0], values[1]};
}
