/* Four lanes, which every 64-bit processor has: SSE2 or NEON. */
#define LANES 4
#define LANES_TARGET
#include "sim/kernel_set.inc"

const Kernels *kernels_baseline(void) { return &KERNELS; }
