/* Gradient noise in the plane (Perlin 2002), with its exact slope. Corners are hashed from 64-bit
 * coordinates, so it never repeats and is as smooth far from the origin as at it. */
#pragma once

#include <stdint.h>

typedef struct Noise {
  double value, dx, dy;
} Noise;

/* From -1 to 1, with features about 1 apart. A `period` that is a power of two makes it tile; 0
 * leaves it endless. */
Noise noise_perlin(uint64_t seed, double x, double y, unsigned period);

typedef struct Fractal {
  uint64_t seed;
  double size;      /* Of the largest features. */
  double roughness; /* Each octave's height over the one before. */
  int octaves;
} Fractal;

/* Strictly between -1 and 1, and using most of that range. */
Noise noise_fractal(const Fractal *fractal, double x, double y);
/* A bound on the length of its gradient. */
double noise_fractal_steepest(const Fractal *fractal);

/* A fixed fractal pattern from about -1 to 1 that repeats every 1 in x and y, with some
 * PATTERN_FEATURES large features each way. Shaders read the same one from a texture. */
enum { PATTERN_FEATURES = 8 };
Noise noise_pattern(int variant, double x, double y);
