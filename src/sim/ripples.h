/* A table of heights under the wave equation, over a plane without end.
 *
 * The table is kept in tiles that are fixed to the world. A tile wakes when a wave reaches its
 * neighbour's edge and sleeps once it is calm, so still water costs nothing and no camera matters.
 *
 * Each cell holds a height h and its change in one substep, v. With C the Courant number, G the
 * 1-2-1 Gaussian and ∇² the round nine-point Laplacian, a substep is
 *
 *   v ← fade · (v + C² ∇²h)        h ← fade · (h + blend · (G h − h)) + v
 *
 * Both stencils read the same nine heights, so propagating and smoothing are one pass. With
 * dispersion, pyramid.h adds to v first. */
#pragma once

#include "platform/jobs.h"
#include "sim/ripple_table.h"

/* Allocates room for all the tiles now, so that nothing need be allocated later. */
void ripples_prepare(Ripples *ripples, bool dispersion);
size_t ripples_footprint(bool dispersion);
/* Adds height · exp(-r² / radius²), at rest. One too narrow for the cells is widened, keeping its
 * volume. Returns false, and does nothing, if it would need more tiles than there can be. */
bool ripples_drop(Ripples *ripples, const RippleRules *rules, Vec2 at, double radius,
                  double height);
void ripples_step(Ripples *ripples, const RippleRules *rules, Jobs *jobs);
/* Call when the land has moved. */
void ripples_survey(Ripples *ripples, const RippleRules *rules);
/* The same for banks that have moved only a little. The waves run on. */
void ripples_follow_tide(Ripples *ripples, const RippleRules *rules);
double ripples_height(const Ripples *ripples, double x, double z);
/* About the greatest height anywhere. */
double ripples_peak(const Ripples *ripples);
uint64_t ripples_hash(const Ripples *ripples, uint64_t hash);
void ripples_free(Ripples *ripples);
