/* A sea as a sum of cycloid waves in deep water (Fournier and Reeves 1986). With
 * ψ = k·(u, v) − ω t + phase, the particle at rest at (u, v) is at
 *
 *   (x, z) = (u, v) − Σ steepness · amplitude · d · sin ψ        y = Σ amplitude · cos ψ
 *
 * Heights here are measured from the water's level. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

enum { MOST_WAVES = 256 };

/* As an author writes it: metres and degrees. */
typedef struct Wave {
  double wavelength, amplitude, direction, phase, steepness;
} Wave;

typedef struct WaveTerm {
  double dx, dz, k, omega;
  double amplitude, sideways; /* The radii of a particle's orbit. */
  double phase;
  double carried; /* The part of `phase` that keeps it continuous across edits. */
} WaveTerm;

typedef struct Sea {
  WaveTerm terms[MOST_WAVES];
  int count;
  double reach; /* No crest is higher than this, and no trough deeper. */
} Sea;

/* Σ steepness · amplitude · k. Past 1 the surface loops over itself. */
double waves_steepness(const Wave *waves, int count);
/* Replaces the waves. One whose wavelength has changed keeps the phase that it had at the origin
 * at `time`; start from an all-zero Sea to have none carried over. `period` is the scene's, or 0.
 */
void sea_set(Sea *sea, const Wave *waves, int count, double time, double period);

static inline double wave_phase(const WaveTerm *term, double u, double v, double time) {
  return term->k * (term->dx * u + term->dz * v) - term->omega * time + term->phase;
}

/* The surface above the world position (x, z). */
double sea_height(const Sea *sea, double x, double z, double time);
/* The water's velocity at a point, by linear wave theory. */
Vec3 sea_flow(const Sea *sea, Vec3 point, double time);

/* k y, where a wave's motion has faded to under 1%, and is left out. */
#define FLOW_TOO_DEEP (-5.0F)

typedef struct FlowTerm {
  float turns, turns_x, turns_z; /* The phase at the origin, and its gradient. */
  float k, speed, dx, dz;
} FlowTerm;

/* One moment's flow round an origin, for Kernels.sum_flows. All-zero is still water. */
typedef struct FlowTerms {
  FlowTerm items[MOST_WAVES];
  int count;
  float height; /* The origin's. */
  float current[3];
} FlowTerms;

void sea_flow_terms(const Sea *sea, Vec3 origin, double time, Vec2 current, FlowTerms *terms);
