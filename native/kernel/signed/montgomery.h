// Signed limbs of equal width in Montgomery form: a stands for a / R, with
// R = 2^(FP_LIMBS * width) > 32p. Magnitude m also bounds the value, by m * p. The prime is a sum
// of a few shifted small numbers, so a multiple of it takes no wide product.
#pragma once

#include "kernel/signed/terms.h"

enum { TOP_LIMB = FP_LIMBS - 1 };

// p is the sum of factor * 2^position.
static const struct {
  int32_t factor;
  int32_t position;
} PRIME_TERMS[] = FP_PRIME_TERMS;

// Adds digit * p to FP_LIMBS + 1 limbs.
XL_INLINE void add_prime_multiple(int64_t *limbs, int64_t digit) {
  const int width = limb_width(0);
  XL_UNROLL
  for (size_t i = 0; i < XL_COUNT(PRIME_TERMS); i++) {
    const int k = PRIME_TERMS[i].position / width;
    const int shift = PRIME_TERMS[i].position % width;
    const int64_t multiple = digit * PRIME_TERMS[i].factor;
    if (shift == 0) {
      limbs[k] += multiple;
    } else {
      limbs[k] += (int64_t)((uint64_t)multiple << shift) & ((INT64_C(1) << width) - 1);
      limbs[k + 1] += multiple >> (width - shift);
    }
  }
}

// Carries every limb at once. The top limb keeps all that reaches it, which the bound on the value
// makes safe.
XL_INLINE void carry_limbs(fp *r, int64_t limbs[FP_LIMBS]) {
  int64_t carry = 0;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    int64_t next_carry = k < TOP_LIMB ? limb_take_carry(&limbs[k], limb_width(k)) : 0;
    r->limb[k] = limbs[k] + carry;
    carry = next_carry;
  }
}

XL_INLINE void multiply_limbs(fp *r, const fp *a, const fp *b, bool is_square) {
  const int width = limb_width(0);
  split_columns c;
  multiply_columns(&c, a, b, is_square);
  int64_t limbs[PRODUCT_COLUMNS + 1];
  XL_UNROLL
  for (int k = 0; k <= PRODUCT_COLUMNS; k++) {
    limbs[k] = (k < PRODUCT_COLUMNS ? c.low[k] : 0) + (k > 0 ? c.high[k - 1] : 0);
  }
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    const uint64_t cancelling = 0 - ((uint64_t)limbs[k] * FP_MODULUS.inverse);
    add_prime_multiple(&limbs[k], (int64_t)(cancelling << (64 - width)) >> (64 - width));
    limbs[k + 1] += limbs[k] >> width;
  }
  carry_limbs(r, &limbs[FP_LIMBS]);
}

XL_OUTLINE void fp_mul(fp *r, const fp *a, const fp *b) { multiply_limbs(r, a, b, false); }

XL_OUTLINE void fp_sqr(fp *r, const fp *a) { multiply_limbs(r, a, a, true); }

// factor * a / p to within 3/4, from the top 30 bits of each. `factor` is a constant.
XL_INLINE int64_t estimate_quotient(const fp *a, int32_t factor) {
  const int shift = FP_BITS - 30 - LIMB_OFFSETS[TOP_LIMB];
  const int64_t reciprocal = factor * (INT64_C(1) << 36) / (PRIME_LIMBS[TOP_LIMB] >> shift);
  return ((a->limb[TOP_LIMB] >> shift) * reciprocal + (INT64_C(1) << 35)) >> 36;
}

XL_LOCAL void fp_carry(fp *r, const fp *a) {
  int64_t quotient = estimate_quotient(a, 1);
  int64_t limbs[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    limbs[k] = a->limb[k] - quotient * PRIME_LIMBS[k];
  }
  carry_limbs(r, limbs);
}

XL_INLINE void fp_scale(fp *r, const fp *a, int32_t factor) {
  int64_t limbs[FP_LIMBS + 1] = {};
  int64_t carries[FP_LIMBS];
  scale_limbs(limbs, carries, a, factor);
  add_prime_multiple(limbs, -estimate_quotient(a, factor));
  XL_UNROLL
  for (int k = 1; k < FP_LIMBS; k++) {
    limbs[k] += carries[k - 1];
  }
  // The top limb of the result is small, so it is enough to know it modulo 2^64.
  limbs[TOP_LIMB] += (limbs[FP_LIMBS] + carries[TOP_LIMB]) * (INT64_C(1) << limb_width(TOP_LIMB));
  carry_limbs(r, limbs);
}

XL_LOCAL void fp_from_int(fp *r, const xl_int *a) {
  static const fp R_SQUARED = FP_R_SQUARED;
  limbs_from_int(r, a);
  fp_mul(r, r, &R_SQUARED);
}

XL_LOCAL void fp_to_int(xl_int *r, const fp *a) {
  static const fp PLAIN_ONE = {{1}};
  fp plain;
  fp_carry(&plain, a);
  fp_mul(&plain, &plain, &PLAIN_ONE);
  limbs_to_int(r, &plain);
}
