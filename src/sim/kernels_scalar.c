/* One lane: the reference that the wider builds are tested against. */
#define LANES 1
#define LANES_TARGET
#include "sim/kernel_set.inc"

const Kernels *kernels_scalar(void) { return &KERNELS; }
