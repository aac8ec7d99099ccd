// Constant-time multiplication on the x-line: Montgomery's ladder with Lopez and Dahab's formulas.
#pragma once

#include "field/binary/pair.h"
#include "field/ratio.h"
#include "model/counts.h"

static const fe FOURTH_ROOT_OF_B = BINARY_FOURTH_ROOT_OF_B;

// The x of [k]P and of [k + 1]P. The identity is (1 : 0).
typedef struct {
  ratio low;
  ratio high;
} ladder_pair;

XL_INLINE void ladder_swap_if(ladder_pair *pair, xl_mask condition) {
  const ratio low = pair->low;
  xl_copy_if(&pair->low, &pair->high, sizeof low, condition);
  xl_copy_if(&pair->high, &low, sizeof low, condition);
}

// Doubles `low` and adds it to `high`, in 6M + 4S. Their difference has the affine `x`.
//   sum:    Z = (X1 Z2 + X2 Z1)^2   X = x Z + X1 Z2 X2 Z1
//   double: Z = (X1 Z1)^2           X = (X1 + b^(1/4) Z1)^4
// The fourth root lets the doubling start with its products, which shortens the longest chain.
XL_INLINE void ladder_step(ratio *low, ratio *high, const fe *x) {
  fe left;
  fe right;
  fe scaled;
  fe_mul_pair(&left, &low->num, &high->den, &right, &high->num, &low->den);
  fe_mul_pair(&scaled, &FOURTH_ROOT_OF_B, &low->den, &low->den, &low->num, &low->den);
  fe_add(&high->den, &left, &right);
  fe_add(&low->num, &low->num, &scaled);
  fe_sqr_pair(&high->den, &high->den, &low->num, &low->num);
  fe_mul_add_mul(&high->num, &left, &right, x, &high->den);
  fe_sqr_pair(&low->num, &low->num, &low->den, &low->den);
}

// For k < 2^ORDER_BITS and x not zero. The formulas hold at the identity too, so leading zeros
// take the same steps as other bits.
XL_OUTLINE void ladder(ladder_pair *r, const fe *x, const xl_int *k, xl_counts *counts) {
  ladder_pair pair = {{FE_ONE, FE_ZERO}, {*x, FE_ONE}};
  uint64_t previous = 0;
  for (unsigned i = ORDER_BITS; i-- > 0;) {
    const uint64_t bit = xl_int_bit(k, i);
    ladder_swap_if(&pair, xl_mask_from_bit(bit ^ previous));
    ladder_step(&pair.low, &pair.high, x);
    xl_tally(counts, (xl_counts){.ladder_steps = 1});
    previous = bit;
  }
  ladder_swap_if(&pair, xl_mask_from_bit(previous));
  *r = pair;
}
