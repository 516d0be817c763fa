/* The kernel for the water's velocity at many points, with a point in each lane. It agrees with
 * sea_flow to about a ten-thousandth of each wave's speed. */
#include "sim/lanes.h"
#include "sim/waves.h"

/* For x from FLOW_TOO_DEEP to 0: a Taylor series at x / 16, squared four times. */
LANES_INLINE Lanes fading_of(Lanes x) {
  x *= 1.0F / 16;
  Lanes power = 1 + x * (1 + x * (1.0F / 2 + x * (1.0F / 6 + x * (1.0F / 24))));
  for (int i = 0; i < 4; i++) power *= power;
  return power;
}

static LANES_TARGET void sum_flows(const FlowTerms *terms, float *const at[3], float *const flow[3],
                                   int count) {
  for (int i = 0; i < count; i += LANES) {
    Lanes3 point = lanes3_load(at, i), sum = {0};
    Lanes height = lanes_min(point.y + terms->height, lanes_of(0));
    for (const FlowTerm *term = terms->items; term < terms->items + terms->count; term++) {
      Lanes depth = term->k * height, sine, cosine;
      Mask is_felt = depth >= FLOW_TOO_DEEP;
      if (!lanes_mask_bits(is_felt)) continue;
      lanes_sincos(term->turns_x * point.x + term->turns_z * point.z + term->turns, &sine, &cosine);
      Lanes speed = lanes_where(is_felt, term->speed * fading_of(depth)), level = speed * cosine;
      sum = lanes3_add(sum, (Lanes3){level * term->dx, speed * sine, level * term->dz});
    }
    lanes3_store(flow, i, lanes3_add(sum, lanes3_of(terms->current)));
  }
}
