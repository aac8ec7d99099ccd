// Three signed limbs modulo p = 2^FP_BITS - FP_FOLD, for a fold too large to enter a column as it
// does in fold.h. All five columns are split first, and then the upper limbs are folded. Its chain
// of dependent operations is far shorter than Montgomery's, which is what a square root waits for.
#pragma once

#include "kernel/signed/limbs.h"

enum { PRODUCT_COLUMNS = 2 * FP_LIMBS - 1 };

XL_INLINE int column_offset(int k) { return LIMB_OFFSETS[k % FP_LIMBS] + k / FP_LIMBS * FP_BITS; }

XL_INLINE void carry_round(fp *r, fp a) {
  int64_t carries[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    carries[k] = limb_take_carry(&a.limb[k], limb_width(k));
  }
  *r = (fp){{a.limb[0] + carries[2] * FP_FOLD, a.limb[1] + carries[0], a.limb[2] + carries[1]}};
}

XL_INLINE void multiply_limbs(fp *r, const fp *a, const fp *b, bool is_square) {
  operand x[FP_LIMBS];
  operand y[FP_LIMBS];
  load_operands(x, a);
  load_operands(y, b);
  fp folded = {{0}};
  int64_t carry = 0;
  XL_UNROLL
  for (int k = 0; k < PRODUCT_COLUMNS; k++) {
    const int first = k < FP_LIMBS ? 0 : k - (FP_LIMBS - 1);
    column sum;
    XL_UNROLL
    for (int i = first; i <= (is_square ? k / 2 : k - first); i++) {
      const int excess = LIMB_OFFSETS[i] + LIMB_OFFSETS[k - i] - column_offset(k);
      const operand scaled = operand_times(x[i], 1 << (excess + (is_square && 2 * i < k)));
      if (i == first) {
        sum = column_of(scaled, y[k - i]);
      } else {
        column_add(&sum, scaled, y[k - i]);
      }
    }
    int64_t low;
    int64_t high;
    column_split(&low, &high, sum, limb_width(k % FP_LIMBS));
    folded.limb[k % FP_LIMBS] += (low + carry) * (k < FP_LIMBS ? 1 : FP_FOLD);
    carry = high;
  }
  folded.limb[FP_LIMBS - 1] += carry * FP_FOLD;
  carry_round(r, folded);
}

XL_OUTLINE void fp_mul(fp *r, const fp *a, const fp *b) { multiply_limbs(r, a, b, false); }

XL_OUTLINE void fp_sqr(fp *r, const fp *a) { multiply_limbs(r, a, a, true); }

XL_LOCAL void fp_carry(fp *r, const fp *a) { carry_round(r, *a); }

XL_LOCAL void fp_scale(fp *r, const fp *a, int32_t factor) { fp_mul(r, a, &(fp){{factor}}); }

XL_LOCAL void fp_from_int(fp *r, const xl_int *a) {
  limbs_from_int(r, a);
  carry_round(r, *r);
}

XL_LOCAL void fp_to_int(xl_int *r, const fp *a) {
  fp carried;
  carry_round(&carried, *a);
  limbs_to_int(r, &carried);
}
