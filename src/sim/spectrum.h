/* How a weather shares a sea's energy among wavelengths and directions. The wind's sea has the
 * height and the period of JONSWAP's laws of growth (Hasselmann and others 1973). Past its peak it
 * falls as ω⁻⁴ (Donelan, Hamilton and Hui 1985), and further out as ω⁻⁵ (Forristall 1981). */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

#define GRAVITY 9.81

/* The wavelengths that a generated sea has, in metres. Those under LONGEST_CHOP are its chop. */
#define SHORTEST_WAVE 0.58
#define LONGEST_CHOP 3.3
#define LONGEST_WAVE 1750.0

/* As an author writes it. The swell's period and direction are NaN unless they are given. */
typedef struct Weather {
  double wind_speed, wind_direction, fetch;
  double swell, swell_period, swell_direction;
  double choppiness;
} Weather;

/* The wind's waves, or the swell. */
typedef struct WaveSystem {
  double variance; /* Of the height, in m². */
  double omega;    /* At the peak. */
  Vec2 way;        /* That it travels. */
  double knee;     /* The multiple of `omega` where the fall steepens. A storm pushes it out. */
  double scale;    /* What makes the wavelengths that there are add up to `variance`. */
} WaveSystem;

enum { WIND_SEA, SWELL, WAVE_SYSTEMS };

typedef struct Spectrum {
  WaveSystem systems[WAVE_SYSTEMS];
  double choppiness;
  double whitecaps; /* From 0 for none to 1 in a storm. */
} Spectrum;

Spectrum spectrum_of(Weather weather);
/* The variance that one system has in the waves whose wavenumber is over `k`, give or take a
 * constant. */
double spectrum_beyond(const Spectrum *spectrum, int system, double k);
/* 1 over the variance of the waves' directions at a wavenumber, in radians. */
double spectrum_focus(const Spectrum *spectrum, int system, double k);
/* The system that carries more energy to a shore. */
const WaveSystem *spectrum_dominant(const Spectrum *spectrum);
/* Whether a sea could go from one to the other in a moment, and no one see it jump. */
bool spectra_are_near(const Spectrum *a, const Spectrum *b);

static inline double spectrum_variance(const Spectrum *spectrum) {
  return spectrum->systems[WIND_SEA].variance + spectrum->systems[SWELL].variance;
}
