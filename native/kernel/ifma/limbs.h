// Four lanes of GF(p) in signed limbs of weight 2^(52 k).
//
// Sums and products stay loose. A limb has up to 58 bits at magnitude 1, and so over 62 in an
// operand of GF(p^2). Each product first turns its operands into digits, so a carry has nothing to
// do. scripts/generate/layout/digit-lanes.ts has the bounds.
#pragma once

#include "kernel/ifma/quad.h"

typedef struct {
  quad limb[LANE_LIMBS];
} fp4;

enum { TOP_LIMB = LANE_LIMBS - 1 };

// A multiple of p that makes any operand positive.
static const int64_t BIAS[LANE_LIMBS] = LANE_BIAS;

// p is LANE_LEAD units of the top limb, less these limbs.
static const int64_t WRAP[TOP_LIMB] = LANE_WRAP;

// Each digit keeps its carry above it, where a product does not look. The chain is serial, but the
// products of the low digits overlap it.
XL_INLINE void to_digits(fp4 *r, const fp4 *a) {
  quad carry = {};
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = (a->limb[k] + quad_of(BIAS[k])) + carry;
    carry = r->limb[k] >> DIGIT_BITS;
  }
}

// Takes multiples of p off the top limb and `beyond`, a limb above it. Neither is negative. Unless
// the lead is a power of two, the quotient is Barrett's estimate, which may be one short.
XL_INLINE void wrap_top(fp4 *r, quad beyond) {
  quad *top = &r->limb[TOP_LIMB];
  quad quotient = (*top >> LANE_LEAD_SHIFT) + (beyond << (DIGIT_BITS - LANE_LEAD_SHIFT));
  if (is_power_of_two(LANE_LEAD)) {
    *top &= quad_of(LANE_LEAD - 1);
  } else {
    quotient = add_high((quad){}, quotient, quad_of(LANE_LEAD_RECIPROCAL));
    *top = add_low(*top, quotient, quad_of(-LANE_LEAD)) & quad_of(DIGIT_MASK);
  }
  XL_UNROLL
  for (int k = 0; k < TOP_LIMB; k++) {
    r->limb[k] = add_times(r->limb[k], quotient, WRAP[k]);
  }
}
