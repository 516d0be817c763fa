/* Eight lanes, on the x86-64 processors that have them. */
#include "sim/kernels.h"

#include <stddef.h>

#ifdef __x86_64__
#define LANES 8
#define LANES_TARGET __attribute__((target("avx2")))
#include "sim/kernel_set.inc"

const Kernels *kernels_avx2(void) { return __builtin_cpu_supports("avx2") ? &KERNELS : NULL; }
#else
const Kernels *kernels_avx2(void) { return NULL; }
#endif
