#include "sim/spectrum.h"

static const double FULLY_DEVELOPED = 23000; /* g F / U² */
/* A lighter air, in m/s, would raise only waves too short to focus light. It gets this one's
 * period, and a height in proportion. */
static const double LIGHTEST_WIND = 1.8;
static const double SHORTEST_PEAK = 0.7, LONGEST_PEAK = 28; /* s */

static double omega_of(double k) { return sqrt(GRAVITY * k); }

/* The share of a narrow peak that is at over `ratio` times its frequency. */
static double beyond_peak(double ratio, double width) { return 1 / (1 + pow(ratio, 1 / width)); }

static double share_beyond(int system, const WaveSystem *waves, double k) {
  const double swell_width = 0.045, peak_width = 0.04, in_peak = 0.3;
  double ratio = omega_of(k) / waves->omega;
  if (system == SWELL) return beyond_peak(ratio, swell_width);
  double tail = -expm1(-4 / (3 * ratio * ratio * ratio)) /
                sqrt(1 + ratio * ratio / (waves->knee * waves->knee));
  return mix(tail, beyond_peak(ratio, peak_width), in_peak);
}

double spectrum_beyond(const Spectrum *spectrum, int system, double k) {
  const WaveSystem *waves = &spectrum->systems[system];
  return waves->scale > 0 ? waves->scale * share_beyond(system, waves, k) : 0;
}

double spectrum_focus(const Spectrum *spectrum, int system, double k) {
  const double of_swell = 30, at_peak = 7, least = 1.6;
  double ratio = omega_of(k) / spectrum->systems[system].omega;
  return system == SWELL ? of_swell : greater(at_peak / greater(ratio, 1), least);
}

static WaveSystem system_of(int system, double variance, double period, double direction,
                            double knee) {
  WaveSystem waves = {variance,
                      TAU / clamp(period, SHORTEST_PEAK, LONGEST_PEAK),
                      {cos(radians(direction)), sin(radians(direction))},
                      knee,
                      0};
  waves.scale = variance / (share_beyond(system, &waves, TAU / LONGEST_WAVE) -
                            share_beyond(system, &waves, TAU / SHORTEST_WAVE));
  return waves;
}

Spectrum spectrum_of(Weather weather) {
  const double usual_period = 5 /* s */, period_by_root_height = 4;
  double wind = greater(weather.wind_speed, LIGHTEST_WIND),
         age = lesser(GRAVITY * weather.fetch / (wind * wind), FULLY_DEVELOPED),
         height = 0.0016 * weather.wind_speed * wind / GRAVITY * sqrt(age),
         storm = sqrt(clamp((weather.wind_speed - 5) / 25, 0, 1)),
         swell_period = isnan(weather.swell_period)
                            ? greater(usual_period, period_by_root_height * sqrt(weather.swell))
                            : weather.swell_period;
  return (Spectrum){
      {system_of(WIND_SEA, height * height / 16, 0.286 * wind / GRAVITY * cbrt(age),
                 weather.wind_direction, mix(3, 7, storm * storm)),
       system_of(SWELL, weather.swell * weather.swell / 8, swell_period,
                 isnan(weather.swell_direction) ? weather.wind_direction : weather.swell_direction,
                 0)},
      weather.choppiness,
      storm * smoothstep(0.1, 0.5, height)};
}

const WaveSystem *spectrum_dominant(const Spectrum *spectrum) {
  const WaveSystem *wind = &spectrum->systems[WIND_SEA], *swell = &spectrum->systems[SWELL];
  return wind->variance / wind->omega > swell->variance / swell->omega ? wind : swell;
}

bool spectra_are_near(const Spectrum *a, const Spectrum *b) {
  const double share = 0.04, slack = 0.002 /* m */;
  double allowed = share * sqrt(spectrum_variance(a)) + slack;
  for (int i = 0; i < WAVE_SYSTEMS; i++) {
    const WaveSystem *from = &a->systems[i], *to = &b->systems[i];
    double moved = fabs(to->omega / from->omega - 1) + fabs(to->way.x - from->way.x) +
                   fabs(to->way.y - from->way.y);
    if (fabs(sqrt(to->variance) - sqrt(from->variance)) + moved * sqrt(to->variance) > allowed)
      return false;
  }
  return true;
}
