// Montgomery's reduction, a digit at a time, with R = 2^(52 LANE_LIMBS).
#pragma once

#include "kernel/ifma/limbs.h"

// The signed limbs of p, or of p + 1 if its low digit is all ones. Most are zero.
static const int64_t REDUCING_LIMBS[LANE_LIMBS] = LANE_REDUCING_LIMBS;

XL_INLINE void add_half_term(quad *column, quad multiple, int64_t limb, bool is_high) {
  if (limb > 0) {
    *column = (is_high ? add_high : add_low)(*column, multiple, quad_of(limb));
  } else if (limb < 0) {
    *column -= (is_high ? add_high : add_low)((quad){}, multiple, quad_of(-limb));
  }
}

// Divides LANE_LIMBS + count columns by 2^(52 count). Returns the limb above r, which is zero.
XL_INLINE quad reduce_columns(fp4 *r, quad *columns, int count) {
  XL_UNROLL
  for (int n = 0; n < count; n++) {
    // The multiple of p clears this column's digit, so the carry is known without it.
    quad multiple = columns[n];
    quad cleared = columns[n];
    if (LANE_INVERSE != 1) {
      multiple = add_low((quad){}, columns[n], quad_of(LANE_INVERSE));
      cleared += quad_of(DIGIT_MASK);
    }
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      if (k > 0) {
        add_half_term(&columns[n + k], multiple, REDUCING_LIMBS[k], false);
      }
      add_half_term(&columns[n + k + 1], multiple, REDUCING_LIMBS[k], true);
    }
    columns[n + 1] += cleared >> DIGIT_BITS;
  }
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = columns[count + k];
  }
  return (quad){};
}
