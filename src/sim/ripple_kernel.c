/* The ripples' inner loop, built for the baseline processor and for AVX2. It is plain enough for
 * the compiler to vectorise, and no lane meets another, so both builds give the same bits. */
#include "sim/ripples.h"

static inline __attribute__((always_inline)) void
step_row(const float *restrict above, const float *restrict here, const float *restrict below,
         float *restrict speeds, float *restrict next, RippleWeights weights) {
  const float pull = weights.fade * weights.stiffness / 6,
              spread = weights.fade * weights.blend / 16;
  for (int i = 0; i < RIPPLE_SIDE; i++) {
    float center = here[i + 1],
          edges = (here[i] + here[i + 2]) + (above[i + 1] + below[i + 1]) - 4 * center;
    float corners = (above[i] + below[i]) + (above[i + 2] + below[i + 2]) - 4 * center;
    speeds[i] = weights.fade * speeds[i] + pull * (4 * edges + corners);
    next[i + 1] = weights.fade * center + spread * (2 * edges + corners) + speeds[i];
  }
}

static inline __attribute__((always_inline)) void step_tile(RippleTile *tile, int from,
                                                            RippleWeights weights) {
  for (int row = 0; row < RIPPLE_SIDE; row++)
    step_row(tile->heights[from][row], tile->heights[from][row + 1], tile->heights[from][row + 2],
             tile->speeds[row], tile->heights[!from][row + 1], weights);
}

static void step_baseline(RippleTile *tile, int from, RippleWeights weights) {
  step_tile(tile, from, weights);
}

RippleKernel *ripple_kernel_baseline(void) { return step_baseline; }

#ifdef __x86_64__
__attribute__((target("avx2"))) static void step_avx2(RippleTile *tile, int from,
                                                      RippleWeights weights) {
  step_tile(tile, from, weights);
}

RippleKernel *ripple_kernel_avx2(void) { return __builtin_cpu_supports("avx2") ? step_avx2 : NULL; }
#else
RippleKernel *ripple_kernel_avx2(void) { return NULL; }
#endif
