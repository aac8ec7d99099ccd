// Montgomery's reduction, a digit at a time, with R = 2^(52 LANE_LIMBS). The low digit of p is
// all ones, so a column is its own multiplier.
#pragma once

#include "kernel/ifma/limbs.h"

// The limbs of p + 1. None is negative. Most are zero, and so is the first.
static const int64_t REDUCING_LIMBS[LANE_LIMBS] = LANE_REDUCING_LIMBS;

XL_INLINE void add_half_term(quad *column, quad multiple, int64_t limb, bool is_high) {
  if (limb != 0) {
    *column = (is_high ? add_high : add_low)(*column, multiple, quad_of(limb));
  }
}

// Divides LANE_LIMBS + count columns by 2^(52 count). Returns the limb above r, which is zero.
XL_INLINE quad reduce_columns(fp4 *r, quad *columns, int count) {
  XL_UNROLL
  for (int n = 0; n < count; n++) {
    XL_UNROLL
    for (int k = 1; k < LANE_LIMBS; k++) {
      add_half_term(&columns[n + k], columns[n], REDUCING_LIMBS[k], false);
      add_half_term(&columns[n + k + 1], columns[n], REDUCING_LIMBS[k], true);
    }
    // The multiple of p clears this column's digit, so the carry is known without it.
    columns[n + 1] += columns[n] >> DIGIT_BITS;
  }
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = columns[count + k];
  }
  return (quad){};
}
