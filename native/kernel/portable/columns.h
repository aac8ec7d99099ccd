// The columns of a product, summed exactly in 128 bits.
#pragma once

#include "kernel/signed/terms.h"

XL_INLINE void multiply_columns(split_columns *r, const fp *a, const fp *b, bool is_square) {
  XL_UNROLL
  for (int k = 0; k < PRODUCT_COLUMNS; k++) {
    __int128_t sum = 0;
    XL_UNROLL
    for (int i = 0; i < FP_LIMBS; i++) {
      const int j = partner_limb(k, i);
      if (is_term(i, j, is_square)) {
        const int64_t doubled = a->limb[i] * (1 << term_doublings(i, j, is_square));
        const int64_t folded = b->limb[j] * (i > k ? FP_FOLD : 1);
        sum += (__int128_t)doubled * folded;
      }
    }
    r->low[k] = (int64_t)sum & ((INT64_C(1) << column_width(k)) - 1);
    r->high[k] = (int64_t)(sum >> column_width(k));
  }
}
