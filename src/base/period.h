/* A scene's `period`, in which whatever runs by the clock repeats exactly. Each function takes the
 * period as World.period has it, with 0 for none, and then changes nothing. */
#pragma once

#include "base/vector.h"

#define SHORTEST_PERIOD 0.1
#define LONGEST_PERIOD 3600.0

/* A float's clock must wrap, so that of the shaders has a period even if the scene has none. */
static inline double period_of_shaders(double period) {
  const double usual = 1024; /* s */
  return period > 0 ? period : usual;
}

/* The nearest rate at which a whole number of cycles fill the period. That may be none. */
static inline double period_hertz(double period, double hertz) {
  return period > 0 ? round(hertz * period) / period : hertz;
}

/* The same for radians a second. */
static inline double period_omega(double period, double omega) {
  return period > 0 ? TAU * period_hertz(period, omega / TAU) : omega;
}

/* The nearest length of a cycle that goes into the period a whole number of times, at least once.
 */
static inline double period_seconds(double period, double seconds) {
  return period > 0 ? period / fmax(round(period / seconds), 1) : seconds;
}

/* How far into its period a time is. A time that rounding has left a hair short of a period's end
 * is at the start of the next. */
static inline double period_time(double period, double time) {
  const double hair = 1e-9;
  return period > 0 ? fmax(wrap(time + hair, period) - hair, 0) : time;
}
