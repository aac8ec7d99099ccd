// Constant-time multiplication on the x-line: Montgomery's ladder with Lopez and Dahab's formulas.
#pragma once

#include "field/binary/field.h"
#include "field/ratio.h"
#include "model/counts.h"

static const fe ROOT_OF_B = BINARY_ROOT_OF_B;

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
//   double: Z = X1^2 Z1^2           X = (X1^2 + sqrt(b) Z1^2)^2
XL_INLINE void ladder_step(ratio *low, ratio *high, const fe *x) {
  fe left;
  fe right;
  fe x_squared;
  fe z_squared;
  fe_mul(&left, &low->num, &high->den);
  fe_mul(&right, &high->num, &low->den);
  fe_sqr(&z_squared, &low->den);
  fe_sqr(&x_squared, &low->num);
  fe_add(&high->den, &left, &right);
  fe_sqr(&high->den, &high->den);
  fe_mul(&low->num, &z_squared, &ROOT_OF_B);
  fe_mul(&low->den, &z_squared, &x_squared);
  fe_add(&low->num, &low->num, &x_squared);
  fe_sqr(&low->num, &low->num);
  fe_mul_add_mul(&high->num, &left, &right, x, &high->den);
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
