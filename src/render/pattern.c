/* The one noise texture that every shader shares: see shaders/lib/pattern.glsl. */
#include "render/internal.h"
#include "sim/noise.h"

enum { SIDE = 256 };
/* Slopes are stored per feature, over this. */
static const double SLOPE_RANGE = 4;

static uint16_t pack(double signed_unit) {
  return (uint16_t)lround(clamp(0.5 + 0.5 * signed_unit, 0, 1) * UINT16_MAX);
}

/* A software renderer filters 8-bit texels several times as fast as any others. */
void pattern_create(Texture *texture, Quality quality) {
  uint16_t *texels = NEW(uint16_t, SIDE * SIDE * 4), *texel = texels;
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
  texture_fit(texture, (TextureShape){.width = SIDE,
                                      .height = SIDE,
                                      .format = quality == QUALITY_LOW ? GL_RGBA8 : GL_RGBA16,
                                      .repeats = true,
                                      .mipmaps = true,
                                      .one_level = quality == QUALITY_LOW});
  texture_write(texture, 0, 0, 0, SIDE, SIDE, 4, GL_UNSIGNED_SHORT, texels);
  texture_make_mipmaps(texture);
  free(texels);
}
