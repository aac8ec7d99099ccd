// The reduction of kernel/signed/fold.h, for a pair.
#pragma once

#include "kernel/simd128/pair.h"

static const volatile struct {
  word_pair column_bias[FP_LIMBS];
  word_pair carry_bias[FP_LIMBS];
  word_pair mask[FP_LIMBS];
  word_pair unbias[FP_LIMBS];
} FOLD = PAIR_REDUCTION_CONSTANTS;

// A limb as wide as the two below it has the constants of the one below.
XL_INLINE word_pair limb_constant(const volatile word_pair table[FP_LIMBS], int k,
                                  word_pair of_limb_below) {
  const bool is_alike =
      k >= 2 && limb_width(k) == limb_width(k - 1) && limb_width(k) == limb_width(k - 2);
  return is_alike ? of_limb_below : table[k];
}

// What the carry of one limb hands to the next.
typedef struct {
  word_pair biased;
  word_pair mask;
  word_pair unbias;
} carry_state;

// Only logical shifts are fast, so a biased limb is the limb plus 2^63 plus half its range.
XL_INLINE word_pair carried_limb(const carry_state *constants, int k, word_pair biased,
                                 word_pair biased_below) {
  const word_pair carry = biased_below >> limb_width(limb_below(k));
  return (biased & constants->mask) - constants->unbias + times_constant(carry, carry_fold(k));
}

// The same, from the state of the limb below, which becomes that of limb k.
XL_INLINE word_pair carry_limb(carry_state *state, int k, word_pair biased) {
  const word_pair biased_below = state->biased;
  *state = (carry_state){biased, limb_constant(FOLD.mask, k, state->mask),
                         limb_constant(FOLD.unbias, k, state->unbias)};
  return carried_limb(state, k, biased, biased_below);
}

XL_INLINE word_pair biased_limb(int k, word_pair rounded, word_pair rounded_below, word_pair bias) {
  return pending_low(k, rounded) + bias +
         times_constant(pending_high(limb_below(k), rounded_below), carry_fold(k));
}

// The top limb comes first, since its carry wraps round to limb 0.
XL_INLINE void reduce_pair(pair *r, const lane_product *second) {
  const int top = FP_LIMBS - 1;
  sum_exactly(second, top);
  sum_exactly(second, 0);
  word_pair rounded_below = pending->rounded[top];
  const word_pair top_biased = pair_pinned(
      biased_limb(top, rounded_below, pending->rounded[top - 1], FOLD.column_bias[top]));
  carry_state state = {.biased = top_biased};
  word_pair bias = {};
  XL_UNROLL
  for (int k = 0; k < top; k++) {
    if (k + 1 < top) {
      sum_exactly(second, k + 1);
    }
    const word_pair rounded = pending->rounded[k];
    bias = limb_constant(FOLD.column_bias, k, bias);
    r->limb[k] = pair_pinned(carry_limb(&state, k, biased_limb(k, rounded, rounded_below, bias)));
    rounded_below = rounded;
  }
  r->limb[top] = carry_limb(&state, top, top_biased);
}
