/* One member at a time: the reference that the wider builds are tested against. */
#define LANES 1
#define LANES_TARGET
#include "sim/boid_kernel.inc"

const BoidKernel *boid_kernel_scalar(void) {
  static const BoidKernel kernel = {"scalar", sense, steer};
  return &kernel;
}
