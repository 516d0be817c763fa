/* The innermost loops. Each is written once, in a .inc file and on the vectors of lanes.h, and is
 * built for several widths. All widths give the same bits. */
#pragma once

#include <stdint.h>

struct Boids;
struct BoidRules;
struct BoidSums;
struct CascadeModes;
struct CascadeTile;
struct Chains;
struct ChainRules;
struct FlowTerms;
struct PyramidPass;
struct RippleTile;
struct RippleWeights;

/* Arrays that a kernel runs over are padded to a multiple of this. */
enum { WIDEST_KERNEL = 8 };

typedef struct Kernels {
  void (*sense)(const struct Boids *boids, const struct BoidRules *rules, int begin, int end,
                struct BoidSums *sums);
  /* `sums` is NULL for members that have not looked in this step. */
  void (*steer)(struct Boids *boids, const struct BoidRules *rules, int begin, int end,
                const struct BoidSums *sums);
  /* `begin` is a multiple of WIDEST_KERNEL, and so is `end` unless it is the count. */
  void (*step_chains)(struct Chains *chains, const struct ChainRules *rules, int begin, int end);
  void (*sum_flows)(const struct FlowTerms *terms, float *const at[3], float *const flow[3],
                    int count);
  /* One substep of a tile with no land, from one buffer of heights to the other. `next`, which may
   * be the same tile, is fetched into the cache meanwhile. */
  void (*step_ripples)(struct RippleTile *tile, const struct RippleTile *next, int from,
                       const struct RippleWeights *weights);
  void (*pass_pyramids)(const struct PyramidPass *pass, int begin, int end);
  /* `time` is the share of the cascade's `repeat` that has gone, times 2³². */
  void (*transform_cascade)(const struct CascadeModes *modes, uint32_t time,
                            struct CascadeTile *tile);
} Kernels;

const Kernels *kernels_scalar(void);
const Kernels *kernels_baseline(void);
/* NULL on a processor without AVX2. */
const Kernels *kernels_avx2(void);

static inline const Kernels *kernels_fastest(void) {
  const Kernels *wide = kernels_avx2();
  return wide ? wide : kernels_baseline();
}
