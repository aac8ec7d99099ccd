// fp4_scaled_hadamard of kernel/contract.h, for a prime that folds. Transposed, each pair has one
// factor, which it takes in shifts and adds, and the Hadamard needs no shuffle.
#pragma once

#include "kernel/simd128/lanes.h"
#include "kernel/simd128/small_scale.h"

#define HAS_SCALED_HADAMARD

// Limb k of the two sums and of the two differences, with a carry's bias.
XL_INLINE void mix_limbs(word_pair r[2], const fp4 *a, int k, int32_t first, int32_t second,
                         word_pair bias) {
  const word_pair lower = a->half[0].limb[k];
  const word_pair upper = a->half[1].limb[k];
  const word_pair even = pair_opaque(__builtin_shufflevector(lower, upper, 0, 2));
  const word_pair odd = pair_opaque(__builtin_shufflevector(lower, upper, 1, 3));
  const word_pair scaled_even = pair_opaque(times_constant(even, first) + bias);
  const word_pair scaled_odd = times_constant(odd, second);
  r[0] = scaled_even + scaled_odd;
  r[1] = scaled_even - scaled_odd;
}

// Two terms of magnitude 2 are no larger than the one of magnitude 4 in pair_scale_small.
XL_INLINE void fp4_scaled_hadamard(fp4 *r, const fp4 *a, int32_t first, int32_t second) {
  const int top_limb = FP_LIMBS - 1;
  word_pair top[2];
  mix_limbs(top, a, top_limb, first, second, FOLD.carry_bias[top_limb]);
  carry_state sums = {.biased = top[0]};
  word_pair difference_below = top[1];
  word_pair bias = {};
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    word_pair mixed[2] = {top[0], top[1]};
    if (k < top_limb) {
      bias = limb_constant(FOLD.carry_bias, k, bias);
      mix_limbs(mixed, a, k, first, second, bias);
    }
    const word_pair sum = carry_limb(&sums, k, mixed[0]);
    const word_pair difference = carried_limb(&sums, k, mixed[1], difference_below);
    difference_below = mixed[1];
    r->half[0].limb[k] = __builtin_shufflevector(sum, difference, 0, 2);
    r->half[1].limb[k] = __builtin_shufflevector(sum, difference, 1, 3);
  }
}
