/* Buoyant chains of rigid links, each rooted at one end. Joints are stored row by row, a row
 * holding the same joint of every chain, so that each loop runs across chains.
 * Kernels.step_chains moves them. Positions are relative to the chain's root. */
#pragma once

#include "base/vector.h"
#include "sim/kernels.h"

/* The flow is given at the root, at half the chain's length, and at its full length. */
enum { CHAIN_FLOW_SAMPLES = 3 };

typedef struct Chains {
  int count, links;
  int row;                                        /* The count, padded. */
  float *position[3], *previous[3], *velocity[3]; /* By axis; (links + 1) rows each. */
  /* For the caller to fill, one value a chain. */
  float *link_length;
  float *ceiling; /* The water's surface, above which a joint falls instead of rising. */
  float *flow[CHAIN_FLOW_SAMPLES][3];
} Chains;

typedef struct ChainRules {
  float buoyancy /* m/s² */, drag /* 1/s */, dt;
} ChainRules;

static inline int chains_padded(int count) {
  return (count + WIDEST_KERNEL - 1) / WIDEST_KERNEL * WIDEST_KERNEL;
}

void chains_create(Chains *chains, int count, int links);
void chains_free(Chains *chains);
/* Puts a chain at rest: upright as far as its ceiling, then trailing toward `heading`. */
void chains_stand(Chains *chains, int chain, double heading);
/* `blend` runs from the previous step (0) to the latest (1). */
Vec3 chains_joint(const Chains *chains, int chain, int joint, double blend);
