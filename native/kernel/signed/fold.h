// Signed limbs modulo p = 2^FP_BITS - FP_FOLD. A term that passes the top limb wraps round, times
// FP_FOLD, so a product has only FP_LIMBS columns.
#pragma once

#include "kernel/signed/limbs.h"

// From here up, the carry that wraps round in fp_scale needs a second pass.
#define SMALL_FOLD 1024

// The limb of one operand that meets limb i of the other in column k. The term wraps if i > k.
XL_INLINE int partner_limb(int k, int i) { return (k + FP_LIMBS - i) % FP_LIMBS; }

// Limb widths differ by a bit, so a term may weigh twice as much as its column. A square takes each
// mixed term once, and doubles it.
XL_INLINE int term_doublings(int i, int j, bool is_square) {
  int wrapped_bits = i + j >= FP_LIMBS ? FP_BITS : 0;
  int excess = LIMB_OFFSETS[i] + LIMB_OFFSETS[j] - wrapped_bits - LIMB_OFFSETS[(i + j) % FP_LIMBS];
  return excess + (is_square && i != j);
}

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

XL_INLINE void carry_columns(fp *r, int64_t low[FP_LIMBS], const int64_t high[FP_LIMBS]) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    low[k] += high[limb_below(k)] * carry_fold(k);
  }
  carry_limbs(r, low);
}

XL_INLINE void multiply_limbs(fp *r, const fp *a, const fp *b, bool is_square) {
  operand x[FP_LIMBS];
  operand y[FP_LIMBS];
  load_operands(x, a);
  load_operands(y, b);
  int64_t low[FP_LIMBS];
  int64_t high[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    column sum = column_of(operand_times(x[0], is_square && k > 0 ? 2 : 1), y[k]);
    XL_UNROLL
    for (int i = 1; i < FP_LIMBS; i++) {
      int j = partner_limb(k, i);
      if (!is_square || i <= j) {
        column_add(&sum, operand_times(x[i], 1 << term_doublings(i, j, is_square)),
                   operand_times(y[j], i > k ? FP_FOLD : 1));
      }
    }
    column_split(&low[k], &high[k], sum, limb_width(k));
  }
  carry_columns(r, low, high);
}

XL_OUTLINE void fp_mul(fp *r, const fp *a, const fp *b) { multiply_limbs(r, a, b, false); }

XL_OUTLINE void fp_sqr(fp *r, const fp *a) { multiply_limbs(r, a, a, true); }

XL_LOCAL void fp_carry(fp *r, const fp *a) {
  fp copy = *a;
  carry_limbs(r, copy.limb);
}

// The top 33 bits of a limb give its carry to within 2^-10, and the rest is exact modulo 2^64.
XL_INLINE void fp_scale(fp *r, const fp *a, int32_t factor) {
  int64_t carries[FP_LIMBS];
  int64_t limbs[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    carries[k] = ((a->limb[k] >> (limb_width(k) - 31)) * factor + (INT64_C(1) << 30)) >> 31;
    limbs[k] = a->limb[k] * factor - carries[k] * (INT64_C(1) << limb_width(k));
  }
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
