/* What makes ripples disperse. Deep water obeys h_tt = −g |∇| h, and |∇| is close to a weighted sum
 * of Laplacians over a pyramid of ever coarser heights:
 *
 *   |∇| h ≈ Σ w_l 2^−l Eˡ (−∇²) Rˡ h / cell
 *
 * R blurs and halves, and E is its transpose, so the sum is symmetric and the waves keep their
 * energy. Level 0 is the plain step of ripples.h; this adds the rest to the speeds before it.
 *
 * At banks, a coarse cell has a mass, which is its share of water, and trades only through links
 * that water really joins. One that would span two separate waters counts as land. So a level pond
 * feels no pull, each pond keeps its volume, and nothing crosses a wall. A sleeping tile counts as
 * land. */
#pragma once

#include "platform/jobs.h"
#include "sim/pyramid_survey.h"

/* The speed at which the plain step must run, to be level 0. */
double pyramid_plain_speed(double cell);
/* The pyramid's waves are slow, so it pulls in one of this many substeps, and as much harder. */
uint32_t pyramid_period(double courant);
/* Such a substep calls these in turn, after pyramid_survey. The first and the last are for each
 * tile, so that they can share the cache with the plain step. The tile's border of heights must be
 * fresh. */
void pyramid_take_heights(RippleTile *tile, int buffer, const Kernels *kernels);
void pyramid_solve(Ripples *ripples, const Kernels *kernels, Jobs *jobs);
void pyramid_add_to_speeds(RippleTile *tile, const Kernels *kernels);
