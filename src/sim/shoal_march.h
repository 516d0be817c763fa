/* Carries one train of waves over a square of sea bed. Its phase solves the eikonal equation,
 * |∇φ| = k, by fast marching (Sethian 1996), and its height follows from the flux of its energy. */
#pragma once

#include <stdbool.h>

/* What a bed has done to a train of waves by the time that it gets to a place. */
typedef struct Shoal {
  float phase;   /* In radians, from some base. */
  float shelter; /* The share of its height that turning and land leave it. It may be over 1. */
  float sill;    /* About the least depth that it has crossed lately; negative behind land. */
  float growth;  /* What its slowing multiplies its height by. */
} Shoal;

/* Solves ω² = g k tanh(k d), given k in deep water, to a thousandth (Hunt 1979). */
double shoal_wavenumber(double deep_k, double depth);

typedef struct March {
  int side;
  double cell, deep_k;
  const float *depths; /* By z, then x. */
  /* Where waves come in: a phase, a shelter and a sill. Every other phase is infinite. It is
   * filled in, with at least one such place to start from. */
  Shoal *shoals;
} March;

void shoal_march(const March *march);
