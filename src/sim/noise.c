#include "sim/noise.h"

#include "base/random.h"

#include <math.h>

static const double CONTRAST = 1.5;

/* Sixteen directions, none along an axis. A length of √2 makes the noise reach ±1. */
static const double gradients[16][2] = {
    {1.3870, 0.2758},   {1.1758, 0.7856},   {0.7856, 1.1758},   {0.2758, 1.3870},
    {-0.2758, 1.3870},  {-0.7856, 1.1758},  {-1.1758, 0.7856},  {-1.3870, 0.2758},
    {-1.3870, -0.2758}, {-1.1758, -0.7856}, {-0.7856, -1.1758}, {-0.2758, -1.3870},
    {0.2758, -1.3870},  {0.7856, -1.1758},  {1.1758, -0.7856},  {1.3870, -0.2758}};

static const double *gradient_at(uint64_t seed, uint64_t column, uint64_t row) {
  uint64_t bits = seed + column * GOLDEN_GAMMA + row * UINT64_C(0xC2B2AE3D27D4EB4F);
  return gradients[(bits ^ bits >> 31) * UINT64_C(0xBF58476D1CE4E5B9) >> 60];
}

static int64_t round_down(double x) {
  int64_t whole = (int64_t)x;
  return whole - ((double)whole > x);
}

static double fade(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }
static double fade_slope(double t) { return 30 * t * t * (t - 1) * (t - 1); }

static inline __attribute__((always_inline)) Noise perlin(uint64_t seed, double x, double y,
                                                          unsigned period) {
  int64_t column = round_down(x), row = round_down(y);
  x -= (double)column;
  y -= (double)row;
  uint64_t mask = (uint64_t)period - 1;
  uint64_t x0 = (uint64_t)column & mask, x1 = (x0 + 1) & mask, y0 = (uint64_t)row & mask,
           y1 = (y0 + 1) & mask;
  const double *ga = gradient_at(seed, x0, y0), *gb = gradient_at(seed, x1, y0);
  const double *gc = gradient_at(seed, x0, y1), *gd = gradient_at(seed, x1, y1);

  double a = ga[0] * x + ga[1] * y, b = gb[0] * (x - 1) + gb[1] * y;
  double c = gc[0] * x + gc[1] * (y - 1), d = gd[0] * (x - 1) + gd[1] * (y - 1);
  double u = fade(x), v = fade(y), twist = a - b - c + d;
  double wa = (1 - u) * (1 - v), wb = u * (1 - v), wc = (1 - u) * v, wd = u * v;
  return (Noise){
      a + u * (b - a) + v * (c - a) + u * v * twist,
      wa * ga[0] + wb * gb[0] + wc * gc[0] + wd * gd[0] + fade_slope(x) * (b - a + v * twist),
      wa * ga[1] + wb * gb[1] + wc * gc[1] + wd * gd[1] + fade_slope(y) * (c - a + u * twist)};
}

Noise noise_perlin(uint64_t seed, double x, double y, unsigned period) {
  return perlin(seed, x, y, period);
}

Noise noise_fractal(const Fractal *fractal, double x, double y) {
  /* Each octave is turned and scaled by the complex factor 1.6 + 1.2i, of length 2, so that no two
   * lattices line up. The shift keeps the origin from being a lattice point, where noise is 0. */
  const double turn_x = 1.6, turn_y = 1.2, shift = 0.37;
  double cx = 1 / fractal->size, cy = 0, weight = 1, power = 0;
  Noise sum = {0};
  for (int octave = 0; octave < fractal->octaves; octave++) {
    Noise noise = perlin(fractal->seed + (uint64_t)octave, cx * x - cy * y + shift,
                         cy * x + cx * y + shift, 0);
    sum.value += weight * noise.value;
    sum.dx += weight * (noise.dx * cx + noise.dy * cy);
    sum.dy += weight * (noise.dy * cx - noise.dx * cy);
    power += weight * weight;
    weight *= fractal->roughness;
    double next = cx * turn_x - cy * turn_y;
    cy = cx * turn_y + cy * turn_x;
    cx = next;
  }
  /* t / √(1 + t²) bounds the sum without flattening its peaks. */
  double gain = CONTRAST / sqrt(power), t = gain * sum.value, squash = 1 / sqrt(1 + t * t);
  double slope = gain * squash * squash * squash;
  return (Noise){t * squash, slope * sum.dx, slope * sum.dy};
}

double noise_fractal_steepest(const Fractal *fractal) {
  const double steepest_octave = 3; /* With the worst gradients, 2.93 in the middle of a cell. */
  double frequency = 1 / fractal->size, weight = 1, power = 0, sum = 0;
  for (int octave = 0; octave < fractal->octaves; octave++) {
    sum += weight * frequency;
    power += weight * weight;
    weight *= fractal->roughness;
    frequency *= 2;
  }
  return steepest_octave * sum * CONTRAST / sqrt(power);
}

Noise noise_pattern(int variant, double x, double y) {
  Noise sum = {0};
  double weight = 0.9;
  for (unsigned period = PATTERN_FEATURES; period <= 8 * PATTERN_FEATURES; period *= 2) {
    Noise noise = noise_perlin(hash_add((uint64_t)variant, period), x * period + 0.31 * period,
                               y * period + 0.17 * period, period);
    sum = (Noise){sum.value + weight * noise.value, sum.dx + weight * period * noise.dx,
                  sum.dy + weight * period * noise.dy};
    weight *= 0.5;
  }
  return sum;
}
