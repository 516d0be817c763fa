/* Strands of kelp: buoyant chains, rooted on a ground and moved by a water's flow. */
#pragma once

#include "sim/chains.h"
#include "world/world.h"

/* The flow is found as often as the sea's quickest cascade changes it, and the drag smooths it. */
enum { STRANDS_PER_JOB = 128, FLOW_PERIOD = 3 /* ticks */ };

typedef struct KelpParams {
  Ref ground, water;
  int count;
  Vec3 center;
  double radius;
  int links;
  double link_length, length_variation, buoyancy, drag;
  Color color, tip_color;
  double leaf_length, leaf_width, leaf_spacing;
} KelpParams;

typedef struct Kelp {
  Chains chains;
  Vec3 *roots;
  uint32_t steps;
} Kelp;

extern const ObjectType kelp_type;
