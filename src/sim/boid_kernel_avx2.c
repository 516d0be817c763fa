/* Eight lanes, on the x86-64 processors that have them. */
#include "sim/boids.h"

#ifdef __x86_64__
#define LANES 8
#define LANES_TARGET __attribute__((target("avx2")))
#include "sim/boid_kernel.inc"

const BoidKernel *boid_kernel_avx2(void) {
  static const BoidKernel kernel = {"AVX2", sense, steer};
  return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}
#else
const BoidKernel *boid_kernel_avx2(void) { return NULL; }
#endif
