/* Arithmetic on LANES floats at a time, in the compiler's vector extensions. A kernel's wrapper
 * defines LANES and LANES_TARGET (an attribute, or nothing) and then includes this. Everything here
 * is exactly rounded and lanes never mix, so the width cannot change a result. */
#pragma once

#include "base/vector.h"

#include <stdint.h>
#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#elif defined __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));

#define LANES_INLINE static inline __attribute__((always_inline, unused)) LANES_TARGET

LANES_INLINE Lanes lanes_of(float x) { return x - (Lanes){0}; }

/* A constant for a tight loop. A browser builds one that it can see afresh at each use, and leaves
 * a loop so few registers that a long one is better done as two. */
#ifdef __wasm__
enum { LANES_ARE_SCARCE = 1 };
LANES_INLINE Lanes lanes_kept(volatile float x) { return lanes_of(x); }
#else
enum { LANES_ARE_SCARCE = 0 };
LANES_INLINE Lanes lanes_kept(float x) { return lanes_of(x); }
#endif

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

/* The compiler does not find the single instructions that do these. */
#if LANES == 8 && defined __x86_64__
#define LANES_X86(operation) _mm256_##operation##_ps
#elif LANES == 4 && defined __x86_64__
#define LANES_X86(operation) _mm_##operation##_ps
#endif

#ifdef LANES_X86
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b) { return LANES_X86(min)(a, b); }
LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) { return LANES_X86(max)(a, b); }
LANES_INLINE Lanes lanes_sqrt(Lanes x) { return LANES_X86(sqrt)(x); }
LANES_INLINE unsigned lanes_mask_bits(Mask mask) {
  return (unsigned)LANES_X86(movemask)((Lanes)mask);
}
#elif LANES == 4 && defined __wasm_simd128__
/* In this order they choose as x86 does, between zeros and with a NaN. */
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b) {
  return (Lanes)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}
LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) {
  return (Lanes)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}
LANES_INLINE Lanes lanes_sqrt(Lanes x) { return (Lanes)wasm_f32x4_sqrt((v128_t)x); }
LANES_INLINE unsigned lanes_mask_bits(Mask mask) { return wasm_i32x4_bitmask((v128_t)mask); }
#else
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b) { return lanes_select(a < b, a, b); }
LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) { return lanes_select(a > b, a, b); }

LANES_INLINE Lanes lanes_sqrt(Lanes x) {
  Lanes root = x;
  for (int i = 0; i < LANES; i++) root[i] = __builtin_sqrtf(x[i]);
  return root;
}

/* A bit for each lane, the first lowest. */
LANES_INLINE unsigned lanes_mask_bits(Mask mask) {
  unsigned bits = 0;
  for (int i = 0; i < LANES; i++) bits |= (unsigned)mask[i] & 1U << i;
  return bits;
}
#endif

LANES_INLINE Lanes lanes_clamp(Lanes x, float low, float high) {
  return lanes_min(lanes_max(x, lanes_of(low)), lanes_of(high));
}
/* Of a number from 0 to 2³¹. */
LANES_INLINE Lanes lanes_fraction(Lanes x) {
  return x - __builtin_convertvector(__builtin_convertvector(x, Mask), Lanes);
}

/* Of an angle in turns: Taylor series at half the angle, and the double-angle formulas. */
LANES_INLINE void lanes_sincos(Lanes turns, Lanes *sine, Lanes *cosine) {
  const float rounder = 0x1.8p23F;
  Lanes x = (float)PI * lanes_clamp(turns - ((turns + rounder) - rounder), -0.5F, 0.5F), x2 = x * x;
  Lanes s =
      x * (1 + x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880)))));
  Lanes c = 1 + x2 * (-1.0F / 2 + x2 * (1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320))));
  *sine = (s + s) * c;
  *cosine = 1 - (s + s) * s;
}

/* 0, 1, 2 and so on. */
LANES_INLINE Mask lanes_rank(void) {
  static const int32_t ranks[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  return (Mask)lanes_load(ranks);
}

/* Sorts as numbers that are not negative do, except that 0 comes last. One comparison of keys then
 * tests both ends of a range. */
LANES_INLINE Mask lanes_positive_key(Lanes x) { return (Mask)((Bits)x + INT32_MAX); }

/* Writes `first` plus the rank of each lane that is set, and returns the end of those. It may write
 * up to three more. */
LANES_INLINE uint32_t *lanes_append_indices(uint32_t *out, uint32_t first, Mask mask) {
  typedef uint32_t Four __attribute__((vector_size(16)));
  static const Four ranks[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                 {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                 {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  unsigned bits = lanes_mask_bits(mask);
  for (uint32_t lane = 0; lane < LANES; lane += 4, bits >>= 4) {
    Four indices = ranks[bits & 15] + first + lane;
    memcpy(out, &indices, sizeof indices);
    out += counts[bits & 15];
  }
  return out;
}

#if LANES == 4
/* Between four vectors of one field each and four of one item each. */
LANES_INLINE void lanes_transpose(Lanes rows[4]) {
  Lanes a = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5),
        b = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5),
        c = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7),
        d = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
  rows[0] = __builtin_shufflevector(a, b, 0, 1, 4, 5);
  rows[1] = __builtin_shufflevector(a, b, 2, 3, 6, 7);
  rows[2] = __builtin_shufflevector(c, d, 0, 1, 4, 5);
  rows[3] = __builtin_shufflevector(c, d, 2, 3, 6, 7);
}
#endif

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

LANES_INLINE Lanes3 lanes3_add(Lanes3 a, Lanes3 b) {
  return (Lanes3){a.x + b.x, a.y + b.y, a.z + b.z};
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
