/* Buoyant chains of rigid links, each rooted at one end. Joints are stored row by row, a row
 * holding the same joint of every chain, so that each loop runs across chains and vectorises.
 * Positions are relative to the chain's root. */
#pragma once

#include "base/vector.h"

/* The flow is given at the root, at half the chain's length, and at its full length. */
enum { CHAIN_FLOW_SAMPLES = 3 };

typedef struct Chains {
  int count, links;
  float *position[3], *previous[3], *velocity[3]; /* By axis; (links + 1) rows each. */
  /* For the caller to fill, one value a chain. */
  float *link_length;
  float *ceiling; /* The water's surface, above which a joint falls instead of rising. */
  float *flow[CHAIN_FLOW_SAMPLES][3];
} Chains;

void chains_create(Chains *chains, int count, int links);
void chains_free(Chains *chains);
/* Puts a chain at rest: upright as far as its ceiling, then trailing toward `heading`. */
void chains_stand(Chains *chains, int chain, double heading);
/* Steps the chains from `begin` up to `end`. `buoyancy` is in m/s², and `drag` in 1/s. */
void chains_step(Chains *chains, int begin, int end, float buoyancy, float drag, float dt);
/* `blend` runs from the previous step (0) to the latest (1). */
Vec3 chains_joint(const Chains *chains, int chain, int joint, double blend);
