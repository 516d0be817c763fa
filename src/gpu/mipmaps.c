#include "gpu/mipmaps.h"

#include "base/vector.h"

#include <stddef.h>

/* Enough steps of light to tell the darkest levels of sRGB apart. */
enum { LEVELS = 256, STEPS = 8192 };

typedef struct Curve {
  uint16_t step_of[LEVELS];
  uint8_t level_of[STEPS];
} Curve;

static void curve_fill(Curve *curve, bool is_srgb) {
  for (int level = 0, step = 0; level < LEVELS; level++) {
    double middle = level / (LEVELS - 1.0), end = (level + 0.5) / (LEVELS - 1);
    if (is_srgb) middle = srgb_to_linear(middle), end = srgb_to_linear(end);
    curve->step_of[level] = (uint16_t)lround(middle * (STEPS - 1));
    for (; step < STEPS && step < end * (STEPS - 1); step++) curve->level_of[step] = (uint8_t)level;
  }
}

void mipmap_halve(uint8_t *rgba, int width, int height, bool is_srgb, bool is_cut_out) {
  Curve color, alpha;
  curve_fill(&color, is_srgb);
  curve_fill(&alpha, false);
  size_t right = width > 1 ? 4 : 0, below = height > 1 ? 4 * (size_t)width : 0;
  uint8_t *to = rgba;
  for (size_t y = 0; y < (size_t)mipmap_half(height); y++) {
    for (size_t x = 0; x < (size_t)mipmap_half(width); x++) {
      const uint8_t *from = rgba + 2 * (y * below + x * right);
      const size_t corners[4] = {0, right, below, below + right};
      int weights[4] = {1, 1, 1, 1}, cover = 0;
      for (int i = 0; is_cut_out && i < 4; i++) cover += from[corners[i] + 3];
      for (int i = 0; cover > 0 && i < 4; i++) weights[i] = from[corners[i] + 3];
      for (int channel = 0; channel < 4; channel++, from++) {
        const Curve *curve = channel < 3 ? &color : &alpha;
        bool is_weighted = channel < 3 && cover > 0;
        int sum = 0;
        for (int i = 0; i < 4; i++)
          sum += curve->step_of[from[corners[i]]] * (is_weighted ? weights[i] : 1);
        *to++ = curve->level_of[is_weighted ? (sum + cover / 2) / cover : (sum + 2) / 4];
      }
    }
  }
}

void mipmap_harden_alpha(uint8_t *rgba, int width, int height, int cutoff) {
  for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
    rgba[4 * i + 3] = rgba[4 * i + 3] < cutoff ? 0 : LEVELS - 1;
}
