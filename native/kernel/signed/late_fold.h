// Three signed limbs modulo p = 2^FP_BITS - FP_FOLD, for a fold too large to enter a column as it
// does in fold.h. All five columns are split first, and then the upper limbs are folded. Its chain
// of dependent operations is far shorter than Montgomery's, which is what a square root waits for.
#pragma once

#include "kernel/signed/terms.h"

XL_INLINE void carry_round(fp *r, fp a) {
  int64_t carries[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    carries[k] = limb_take_carry(&a.limb[k], limb_width(k));
  }
  *r = (fp){{a.limb[0] + carries[2] * FP_FOLD, a.limb[1] + carries[0], a.limb[2] + carries[1]}};
}

XL_INLINE void multiply_limbs(fp *r, const fp *a, const fp *b, bool is_square) {
  split_columns c;
  multiply_columns(&c, a, b, is_square);
  const fp folded = {{
      c.low[0] + (c.low[3] + c.high[2]) * FP_FOLD,
      c.low[1] + c.high[0] + (c.low[4] + c.high[3]) * FP_FOLD,
      c.low[2] + c.high[1] + c.high[4] * FP_FOLD,
  }};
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
