#include "sim/waves.h"

#include "base/period.h"
#include "sim/spectrum.h"

#include <stdbool.h>

/* musl's, which gives the same bits as sin and cos. Standard C does not declare it. */
void sincos(double angle, double *sine, double *cosine);

double waves_steepness(const Wave *waves, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += waves[i].steepness * waves[i].amplitude * TAU / waves[i].wavelength;
  return sum;
}

/* In a list of the same length a wave is known by its place; otherwise by its wavelength. */
static double carried_phase(const Sea *old, const WaveTerm *term, int index, int count,
                            double time) {
  if (old->count == count)
    return wrap(old->terms[index].carried + (term->omega - old->terms[index].omega) * time, TAU);
  for (int i = 0; i < old->count; i++)
    if (old->terms[i].k == term->k) return old->terms[i].carried;
  return 0;
}

void sea_set(Sea *sea, const Wave *waves, int count, double time, double period) {
  Sea old = *sea;
  sea->count = count;
  sea->reach = 0;
  for (int i = 0; i < count; i++) {
    const Wave *wave = &waves[i];
    double k = TAU / wave->wavelength, omega = sqrt(GRAVITY * k);
    WaveTerm term = {.dx = cos(radians(wave->direction)),
                     .dz = sin(radians(wave->direction)),
                     .k = k,
                     .omega = period > 0 ? TAU / period_seconds(period, TAU / omega) : omega,
                     .amplitude = wave->amplitude,
                     .sideways = wave->steepness * wave->amplitude};
    term.carried = carried_phase(&old, &term, i, count, time);
    term.phase = radians(wave->phase) + term.carried;
    sea->terms[i] = term;
    sea->reach += wave->amplitude;
  }
}

/* A particle's place, and the (symmetric) derivative of its x and z by its rest position. */
typedef struct Particle {
  Vec3 at;
  double xu, xv, zv;
} Particle;

static Particle particle_at(const Sea *sea, const double *phases, double u, double v) {
  Particle p = {.at = {u, 0, v}, .xu = 1, .zv = 1};
  for (int i = 0; i < sea->count; i++) {
    const WaveTerm *term = &sea->terms[i];
    double sine = 0, cosine = 0;
    sincos(phases[i] + term->k * (term->dx * u + term->dz * v), &sine, &cosine);
    double squeeze = term->sideways * term->k * cosine;
    p.at = vec3_add(p.at, (Vec3){-term->sideways * term->dx * sine, term->amplitude * cosine,
                                 -term->sideways * term->dz * sine});
    p.xu -= squeeze * term->dx * term->dx;
    p.xv -= squeeze * term->dx * term->dz;
    p.zv -= squeeze * term->dz * term->dz;
  }
  return p;
}

/* Newton's method finds the particle that is now above (x, z), working relative to that point.
 * At the cusp of a full cycloid the derivative vanishes, so a step that does harm is halved. */
double sea_height(const Sea *sea, double x, double z, double time) {
  const double close_enough = 1e-7;
  double phases[MOST_WAVES], u = 0, v = 0, share = 1;
  for (int i = 0; i < sea->count; i++)
    phases[i] = wrap(wave_phase(&sea->terms[i], x, z, time), TAU);

  Particle best = particle_at(sea, phases, u, v);
  for (int step = 0; step < 60; step++) {
    double miss = best.at.x * best.at.x + best.at.z * best.at.z;
    if (miss < close_enough * close_enough) break;
    double scale = share / fmax(best.xu * best.zv - best.xv * best.xv, 1e-6);
    double next_u = u - scale * (best.zv * best.at.x - best.xv * best.at.z);
    double next_v = v - scale * (best.xu * best.at.z - best.xv * best.at.x);
    Particle next = particle_at(sea, phases, next_u, next_v);
    bool better = next.at.x * next.at.x + next.at.z * next.at.z < miss;
    share = better ? 1 : share / 2;
    if (better) best = next, u = next_u, v = next_v;
  }
  return best.at.y;
}

Vec3 sea_flow(const Sea *sea, Vec3 point, double time) {
  Vec3 flow = {0};
  for (int i = 0; i < sea->count; i++) {
    const WaveTerm *term = &sea->terms[i];
    double depth = term->k * fmin(point.y, 0);
    if (depth < FLOW_TOO_DEEP) continue;
    double speed = term->amplitude * term->omega * exp(depth), sine = 0, cosine = 0;
    sincos(wave_phase(term, point.x, point.z, time), &sine, &cosine);
    double level = speed * cosine;
    flow = vec3_add(flow, (Vec3){level * term->dx, speed * sine, level * term->dz});
  }
  return flow;
}

void sea_flow_terms(const Sea *sea, Vec3 origin, double time, Vec2 current, FlowTerms *terms) {
  terms->count = sea->count;
  terms->height = (float)origin.y;
  terms->current[0] = (float)current.x, terms->current[1] = 0, terms->current[2] = (float)current.y;
  for (int i = 0; i < sea->count; i++) {
    const WaveTerm *term = &sea->terms[i];
    terms->items[i] = (FlowTerm){(float)wrap(wave_phase(term, origin.x, origin.z, time) / TAU, 1),
                                 (float)(term->k * term->dx / TAU),
                                 (float)(term->k * term->dz / TAU),
                                 (float)term->k,
                                 (float)(term->amplitude * term->omega),
                                 (float)term->dx,
                                 (float)term->dz};
  }
}
