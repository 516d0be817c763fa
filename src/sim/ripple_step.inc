/* The ripples' kernel, with a cell in each lane. */
#include "sim/lanes.h"
#include "sim/ripples.h"

/* Ahead of a wave, heights fall away through the denormal numbers, which are slow. Adding this and
 * taking it off again rounds them to 0 long before, and changes nothing over a nanometre. */
LANES_INLINE Lanes flush_tiny(Lanes x) {
  const float small = 0x1p-56F;
  return (x + small) - small;
}

LANES_INLINE void prefetch_floats(const float *first, int count) {
  const int cache_line = 16; /* floats */
  for (int i = 0; i < count; i += cache_line) __builtin_prefetch(first + i, 0, 2);
}

static LANES_TARGET void step_ripples(RippleTile *tile, const RippleTile *next, int from,
                                      const RippleWeights *weights) {
  const float fade = weights->fade, pull = fade * weights->stiffness / 6,
              spread = fade * weights->blend / 16;
  for (int row = 0; row < RIPPLE_SIDE; row++) {
    const float *above = tile->heights[from][row], *here = tile->heights[from][row + 1],
                *below = tile->heights[from][row + 2];
    float *speeds = tile->speeds[row], *heights = &tile->heights[!from][row + 1][1];
    prefetch_floats(next->heights[from][row + 1], RIPPLE_STRIDE);
    prefetch_floats(next->heights[!from][row + 1], RIPPLE_STRIDE);
    prefetch_floats(next->speeds[row], RIPPLE_SIDE);
    for (int i = 0; i < RIPPLE_SIDE; i += LANES) {
      Lanes center = lanes_load(here + i + 1), four = 4 * center;
      Lanes edges = (lanes_load(here + i) + lanes_load(here + i + 2)) +
                    (lanes_load(above + i + 1) + lanes_load(below + i + 1)) - four;
      Lanes corners = (lanes_load(above + i) + lanes_load(below + i)) +
                      (lanes_load(above + i + 2) + lanes_load(below + i + 2)) - four;
      Lanes speed = flush_tiny(fade * lanes_load(speeds + i) + pull * (4 * edges + corners));
      lanes_store(speeds + i, speed);
      lanes_store(heights + i,
                  flush_tiny(fade * center + spread * (edges + edges + corners) + speed));
    }
  }
}
