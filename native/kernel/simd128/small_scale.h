// A pair times two small factors, for a prime that folds and whose limbs have the room.
#pragma once

#include "kernel/simd128/pair_fold.h"

#define HAS_SMALL_SCALE

// In scalar products, since x86 engines emulate i64x2.mul.
XL_INLINE word_pair scaled_limb(const pair *a, int k, int32_t first, int32_t second) {
  return (word_pair){word_at(&a->limb[k], 0) * (uint64_t)first,
                     word_at(&a->limb[k], 1) * (uint64_t)second};
}

XL_INLINE bool is_small_factor(int32_t factor) {
  return factor > -SMALL_FACTOR && factor < SMALL_FACTOR;
}

// Both factors are below SMALL_FACTOR in magnitude, so no limb passes 2^63.
XL_INLINE void pair_scale_small(pair *r, const pair *a, int32_t first, int32_t second) {
  const int top = FP_LIMBS - 1;
  const word_pair top_biased = scaled_limb(a, top, first, second) + FOLD.carry_bias[top];
  carry_state state = {.biased = top_biased};
  word_pair bias = {};
  XL_UNROLL
  for (int k = 0; k < top; k++) {
    bias = limb_constant(FOLD.carry_bias, k, bias);
    r->limb[k] = carry_limb(&state, k, scaled_limb(a, k, first, second) + bias);
  }
  r->limb[top] = carry_limb(&state, top, top_biased);
}
