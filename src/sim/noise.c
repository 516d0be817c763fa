#include "sim/noise.h"

#include "base/random.h"
#include "sim/whole_part.h"

#include <math.h>

static const double CONTRAST = 1.5;

/* Along x and along y. */
typedef double Both __attribute__((vector_size(16)));

/* Sixteen directions, none along an axis. A length of √2 makes the noise reach ±1. */
static const Both gradients[16] = {
    {1.3870, 0.2758},   {1.1758, 0.7856},   {0.7856, 1.1758},   {0.2758, 1.3870},
    {-0.2758, 1.3870},  {-0.7856, 1.1758},  {-1.1758, 0.7856},  {-1.3870, 0.2758},
    {-1.3870, -0.2758}, {-1.1758, -0.7856}, {-0.7856, -1.1758}, {-0.2758, -1.3870},
    {0.2758, -1.3870},  {0.7856, -1.1758},  {1.1758, -0.7856},  {1.3870, -0.2758}};

static Both gradient_at(uint64_t seed, uint64_t column, uint64_t row) {
  uint64_t bits = seed + column * GOLDEN_GAMMA + row * UINT64_C(0xC2B2AE3D27D4EB4F);
  return gradients[(bits ^ bits >> 31) * UINT64_C(0xBF58476D1CE4E5B9) >> 60];
}

static double dot(Both a, Both b) {
  Both product = a * b;
  return product[0] + product[1];
}

static inline __attribute__((always_inline)) Noise perlin(uint64_t seed, double x, double y,
                                                          unsigned period) {
  int64_t column = whole_part(x), row = whole_part(y);
  uint64_t mask = (uint64_t)period - 1;
  uint64_t x0 = (uint64_t)column & mask, x1 = (x0 + 1) & mask, y0 = (uint64_t)row & mask,
           y1 = (y0 + 1) & mask;
  Both ga = gradient_at(seed, x0, y0), gb = gradient_at(seed, x1, y0);
  Both gc = gradient_at(seed, x0, y1), gd = gradient_at(seed, x1, y1);

  Both t = (Both){x, y} - (Both){(double)column, (double)row}, past = t - 1;
  Both fade = t * t * t * (t * (t * 6 - 15) + 10), fade_slope = 30 * t * t * past * past;
  double a = dot(ga, t), b = dot(gb, (Both){past[0], t[1]}), c = dot(gc, (Both){t[0], past[1]});
  double u = fade[0], v = fade[1], twist = a - b - c + dot(gd, past);
  Both rises = (Both){b, c} - a, across = {1 - u, u}, near = across * (1 - v), far = across * v;
  Both slope = near[0] * ga + near[1] * gb + far[0] * gc + far[1] * gd +
               fade_slope * (rises + (Both){v, u} * twist);
  return (Noise){a + u * rises[0] + v * rises[1] + u * v * twist, slope[0], slope[1]};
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
