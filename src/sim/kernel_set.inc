/* Every kernel, for the width that the including file has set. */
#include "sim/boid_sense.inc"
#include "sim/boid_steer.inc"
#include "sim/cascade_transform.inc"
#include "sim/chain_step.inc"
#include "sim/flow_sum.inc"
#include "sim/pyramid_pass.inc"
#include "sim/ripple_step.inc"

static const Kernels KERNELS = {sense,        steer,         step_chains,      sum_flows,
                                step_ripples, pass_pyramids, transform_cascade};
