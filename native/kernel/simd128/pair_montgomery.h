// The reduction of kernel/signed/montgomery.h, for a pair. Only logical shifts are fast, so the
// digits are unsigned and each limb has a bias of 2^63. The biases also subtract p * R / 2, which
// centres the result as signed digits would.
#pragma once

#include "kernel/simd128/pair.h"

enum { PRODUCT_LIMBS = PRODUCT_COLUMNS + 1 };

static const volatile struct {
  word_pair mask;
  word_pair half;   // half a limb's range
  word_pair unbias; // that, and what a bias adds to a carry
  word_pair bias[PRODUCT_LIMBS];
} MONTGOMERY = PAIR_REDUCTION_CONSTANTS;

// limb * -1 / p, in its low bits. The generator checks that the factor is 1 or 1 + 2^s.
XL_INLINE word_pair cancelling_digit(word_pair limb) {
  const uint64_t factor = (0 - FP_MODULUS.inverse) & ((UINT64_C(1) << limb_width(0)) - 1);
  return factor == 1 ? limb : limb + pair_opaque(limb << __builtin_ctzll(factor - 1));
}

// Adds digit * p to FP_LIMBS + 1 limbs.
XL_INLINE void add_prime_multiples(word_pair *limbs, word_pair digit, word_pair mask) {
  const int width = limb_width(0);
  XL_UNROLL
  for (size_t i = 0; i < XL_COUNT(PRIME_TERMS); i++) {
    const int k = PRIME_TERMS[i].position / width;
    const int shift = PRIME_TERMS[i].position % width;
    const bool is_added = PRIME_TERMS[i].factor > 0;
    const word_pair multiple = times_constant(digit, __builtin_abs(PRIME_TERMS[i].factor));
    const word_pair low = shift == 0 ? multiple : (multiple << shift) & mask;
    const word_pair high = shift == 0 ? (word_pair){} : multiple >> (width - shift);
    limbs[k] = is_added ? limbs[k] + low : limbs[k] - low;
    limbs[k + 1] = is_added ? limbs[k + 1] + high : limbs[k + 1] - high;
  }
}

// The barrier keeps these terms out of the chain from one digit to the next.
XL_INLINE void take_column(word_pair limbs[PRODUCT_LIMBS], const lane_product *second, int k) {
  if (k + 1 < PRODUCT_COLUMNS) {
    sum_exactly(second, k + 1);
  }
  limbs[k] += MONTGOMERY.bias[k];
  if (k < PRODUCT_COLUMNS) {
    const word_pair rounded = pending->rounded[k];
    limbs[k] = pair_pinned(limbs[k] + pending_low(k, rounded));
    limbs[k + 1] += pending_high(k, rounded);
  }
}

XL_INLINE void reduce_pair(pair *r, const lane_product *second) {
  const int width = limb_width(0);
  const word_pair mask = MONTGOMERY.mask;
  word_pair limbs[PRODUCT_LIMBS] = {};
  sum_exactly(second, 0);
  take_column(limbs, second, 0);
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    take_column(limbs, second, k + 1);
    const word_pair digit = cancelling_digit(limbs[k]) & mask;
    // Nothing reads this. The store keeps the digit in its place among the second lane's products.
    pending->rounded[k] = digit;
    add_prime_multiples(&limbs[k], digit, mask);
    limbs[k + 1] = pair_opaque(limbs[k + 1]) + (limbs[k] >> width);
  }
  // The upper limbs give up their carries all at once.
  word_pair *const upper = &limbs[FP_LIMBS];
  r->limb[0] = (upper[0] & mask) - MONTGOMERY.half;
  const word_pair unbias = MONTGOMERY.unbias;
  XL_UNROLL
  for (int k = 1; k < FP_LIMBS; k++) {
    take_column(limbs, second, FP_LIMBS + k);
    const word_pair kept = k < TOP_LIMB ? (upper[k] & mask) - unbias : upper[k];
    r->limb[k] = pair_pinned(kept + (upper[k - 1] >> width));
  }
}
