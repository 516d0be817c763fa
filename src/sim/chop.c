#include "sim/chop.h"

#include "base/random.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

/* Moves a wave to the nearest one that fits the tile a whole number of times each way. */
static void fit_to_tile(Wave *wave) {
  double across = round(CHOP_TILE / wave->wavelength * cos(radians(wave->direction)));
  double along = round(CHOP_TILE / wave->wavelength * sin(radians(wave->direction)));
  wave->wavelength = CHOP_TILE / hypot(across, along);
  wave->direction = degrees(atan2(along, across));
}

static double variance_beyond(const Spectrum *spectrum, double wavelength) {
  return spectrum_beyond(spectrum, WIND_SEA, TAU / wavelength) +
         spectrum_beyond(spectrum, SWELL, TAU / wavelength);
}

/* Waves from all round make a net of caustics, where those from one side would make stripes. So the
 * chop leans only a little with the wind. */
void chop_generate(uint64_t seed, const Spectrum *spectrum, Wave waves[CHOP_WAVES]) {
  const double golden_angle = 137.508, steepest = 0.9;
  const double step = pow(SHORTEST_WAVE / LONGEST_CHOP, 1.0 / CHOP_WAVES);
  Random random = {seed};
  Vec2 wind = spectrum->systems[WIND_SEA].way;
  double longest = LONGEST_CHOP, beyond = variance_beyond(spectrum, longest), wanted = 0, given = 0;
  for (int i = 0; i < CHOP_WAVES; i++) {
    Wave *wave = &waves[i];
    *wave = (Wave){.wavelength = longest * sqrt(step), .steepness = spectrum->choppiness};
    wave->direction = i * golden_angle + random_between(&random, -12, 12);
    wave->phase = random_between(&random, 0, 360);
    fit_to_tile(wave);

    longest *= step;
    double variance = greater(beyond - variance_beyond(spectrum, longest), 0);
    Vec3 way = vec3_toward(wave->direction, 0);
    wave->amplitude = sqrt(2 * variance) * (1 + 0.25 * (way.x * wind.x + way.z * wind.y));
    beyond -= variance, wanted += variance, given += wave->amplitude * wave->amplitude / 2;
  }
  for (int i = 0; given > 0 && i < CHOP_WAVES; i++) waves[i].amplitude *= sqrt(wanted / given);
  double excess = waves_steepness(waves, CHOP_WAVES) / steepest;
  for (int i = 0; excess > 1 && i < CHOP_WAVES; i++) waves[i].steepness /= excess;
}

void chop_set(Chop *chop, const Sea *sea) {
  *chop = (Chop){0};
  for (int i = 0; i < sea->count; i++) {
    const WaveTerm *term = &sea->terms[i];
    chop->hertz[i] = term->omega / TAU;
    chop->turns[i] = (float)(term->phase / TAU);
    chop->turns_x[i] = (float)(term->k * term->dx / TAU);
    chop->turns_z[i] = (float)(term->k * term->dz / TAU);
    chop->amplitude[i] = (float)term->amplitude;
    chop->sideways_x[i] = (float)(term->sideways * term->dx);
    chop->sideways_z[i] = (float)(term->sideways * term->dz);
  }
}

static float sum_of(Lanes lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }

/* Newton's method, as in sea_height. The chop has no cusps, so no step needs halving. */
double chop_height(const Chop *chop, double x, double z, double time) {
  const float close_enough = 5e-3F;
  float turns[CHOP_ROOM], at_x = (float)wrap(x, CHOP_TILE), at_z = (float)wrap(z, CHOP_TILE);
  for (int i = 0; i < CHOP_ROOM; i++) {
    double cycles = chop->hertz[i] * time;
    turns[i] = chop->turns[i] - (float)(cycles - (double)(int64_t)cycles) +
               chop->turns_x[i] * at_x + chop->turns_z[i] * at_z;
  }
  float u = 0, v = 0;
  for (int step = 0;; step++) {
    Lanes3 moved = {0};
    Lanes xu = {0}, xv = {0}, zv = {0}, yu = {0}, yv = {0};
    for (int i = 0; i < CHOP_ROOM; i += LANES) {
      Lanes turns_x = lanes_load(chop->turns_x + i), turns_z = lanes_load(chop->turns_z + i),
            amplitude = lanes_load(chop->amplitude + i), sine, cosine;
      Lanes by_x = lanes_load(chop->sideways_x + i), by_z = lanes_load(chop->sideways_z + i);
      lanes_sincos(lanes_load(turns + i) + turns_x * u + turns_z * v, &sine, &cosine);
      moved = lanes3_add(moved, (Lanes3){by_x * sine, amplitude * cosine, by_z * sine});
      xu += by_x * cosine * turns_x, xv += by_x * cosine * turns_z, zv += by_z * cosine * turns_z;
      yu += amplitude * sine * turns_x, yv += amplitude * sine * turns_z;
    }
    const float tau = (float)TAU;
    float miss_x = u - sum_of(moved.x), miss_z = v - sum_of(moved.z), a = 1 - tau * sum_of(xu),
          b = -tau * sum_of(xv), d = 1 - tau * sum_of(zv), scale = 1 / (a * d - b * b),
          du = scale * (b * miss_z - d * miss_x), dv = scale * (b * miss_x - a * miss_z);
    if (du * du + dv * dv < close_enough * close_enough || step == 8)
      return sum_of(moved.y) - tau * (sum_of(yu) * du + sum_of(yv) * dv);
    u += du, v += dv;
  }
}
