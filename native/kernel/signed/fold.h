// Signed limbs modulo p = 2^FP_BITS - FP_FOLD. A term that passes the top limb wraps round, times
// FP_FOLD, so a product has only FP_LIMBS columns.
#pragma once

#include "kernel/signed/terms.h"

// From here up, the carry that wraps round in fp_scale needs a second pass.
#define SMALL_FOLD 1024

// The limb whose carry enters limb k, and the factor on the way.
XL_INLINE int limb_below(int k) { return (k + FP_LIMBS - 1) % FP_LIMBS; }
XL_INLINE int64_t carry_fold(int k) { return k == 0 ? FP_FOLD : 1; }

// Every limb gives up its carry at once, so there is no chain to wait for.
XL_INLINE void carry_limbs(fp *r, int64_t limbs[FP_LIMBS]) {
  int64_t carries[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    carries[k] = limb_take_carry(&limbs[k], limb_width(k));
  }
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = limbs[k] + carries[limb_below(k)] * carry_fold(k);
  }
}

XL_INLINE void multiply_limbs(fp *r, const fp *a, const fp *b, bool is_square) {
  split_columns c;
  multiply_columns(&c, a, b, is_square);
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    c.low[k] += c.high[limb_below(k)] * carry_fold(k);
  }
  carry_limbs(r, c.low);
}

XL_OUTLINE void fp_mul(fp *r, const fp *a, const fp *b) { multiply_limbs(r, a, b, false); }

XL_OUTLINE void fp_sqr(fp *r, const fp *a) { multiply_limbs(r, a, a, true); }

XL_LOCAL void fp_carry(fp *r, const fp *a) {
  fp copy = *a;
  carry_limbs(r, copy.limb);
}

XL_INLINE void fp_scale(fp *r, const fp *a, int32_t factor) {
  int64_t carries[FP_LIMBS];
  int64_t limbs[FP_LIMBS];
  scale_limbs(limbs, carries, a, factor);
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = limbs[k] + carries[limb_below(k)] * carry_fold(k);
  }
  if (FP_FOLD >= SMALL_FOLD) {
    fp_carry(r, r);
  }
}

XL_LOCAL void fp_from_int(fp *r, const xl_int *a) {
  limbs_from_int(r, a);
  fp_carry(r, r);
}

XL_LOCAL void fp_to_int(xl_int *r, const fp *a) {
  fp reduced;
  fp_carry(&reduced, a);
  limbs_to_int(r, &reduced);
}
