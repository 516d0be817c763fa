/* Four lanes, which every 64-bit processor has: SSE2 or NEON. */
#define LANES 4
#define LANES_TARGET
#include "sim/boid_kernel.inc"

const BoidKernel *boid_kernel_baseline(void) {
  static const BoidKernel kernel = {"baseline", sense, steer};
  return &kernel;
}
