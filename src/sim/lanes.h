/* Arithmetic on LANES floats at a time, in the compiler's vector extensions. A kernel's wrapper
 * defines LANES and LANES_TARGET (an attribute, or nothing) and then includes this. Everything here
 * is exactly rounded and lanes never mix, so the width cannot change a result. */
#pragma once

#include <stdint.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));

#define LANES_INLINE static inline __attribute__((always_inline, unused)) LANES_TARGET

LANES_INLINE Lanes lanes_of(float x) { return x - (Lanes){0}; }

LANES_INLINE Lanes lanes_load(const void *from) {
  Lanes lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

LANES_INLINE void lanes_store(void *to, Lanes lanes) { memcpy(to, &lanes, sizeof lanes); }
/* `x` where the mask is set, and 0 elsewhere. */
LANES_INLINE Lanes lanes_where(Mask mask, Lanes x) { return (Lanes)(mask & (Mask)x); }
LANES_INLINE Lanes lanes_select(Mask mask, Lanes yes, Lanes no) {
  return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no));
}
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b) { return lanes_select(a < b, a, b); }
LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) { return lanes_select(a > b, a, b); }
LANES_INLINE Lanes lanes_clamp(Lanes x, float low, float high) {
  return lanes_min(lanes_max(x, lanes_of(low)), lanes_of(high));
}
/* Of a number from 0 to 2³¹. */
LANES_INLINE Lanes lanes_fraction(Lanes x) {
  return x - __builtin_convertvector(__builtin_convertvector(x, Mask), Lanes);
}

LANES_INLINE Lanes lanes_sqrt(Lanes x) {
  Lanes root = x;
  for (int i = 0; i < LANES; i++) root[i] = __builtin_sqrtf(x[i]);
  return root;
}

typedef struct Lanes3 {
  Lanes x, y, z;
} Lanes3;

LANES_INLINE Lanes3 lanes3_of(const float v[3]) {
  return (Lanes3){lanes_of(v[0]), lanes_of(v[1]), lanes_of(v[2])};
}

LANES_INLINE Lanes3 lanes3_load(float *const arrays[3], int at) {
  return (Lanes3){lanes_load(arrays[0] + at), lanes_load(arrays[1] + at),
                  lanes_load(arrays[2] + at)};
}

LANES_INLINE void lanes3_store(float *const arrays[3], int at, Lanes3 v) {
  lanes_store(arrays[0] + at, v.x);
  lanes_store(arrays[1] + at, v.y);
  lanes_store(arrays[2] + at, v.z);
}

LANES_INLINE Lanes3 lanes3_sub(Lanes3 a, Lanes3 b) {
  return (Lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}
LANES_INLINE Lanes3 lanes3_scale(Lanes3 a, Lanes s) { return (Lanes3){a.x * s, a.y * s, a.z * s}; }
/* a + b s */
LANES_INLINE Lanes3 lanes3_step(Lanes3 a, Lanes3 b, Lanes s) {
  return (Lanes3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}
LANES_INLINE Lanes lanes3_dot(Lanes3 a, Lanes3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/* Never 0, so it is safe to divide by. */
LANES_INLINE Lanes lanes3_length(Lanes3 a) { return lanes_sqrt(lanes3_dot(a, a) + 1e-20F); }
