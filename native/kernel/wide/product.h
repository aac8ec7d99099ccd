// The lane products of kernel/contract.h. The instance first includes the `multiply_lanes` of
// its kernel, avx2 or ifma, that suits its prime.
#pragma once

#include "kernel/contract.h"

XL_INLINE void copy_limbs(fp4 *r, const fp4 *a) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = a->limb[k];
  }
}

XL_OUTLINE void multiply_by_call(fp4 *r, const fp4 *a, const fp4 *b) {
  multiply_lanes(r, a, b, false);
}

XL_OUTLINE void square_by_call(fp4 *r, const fp4 *a) { multiply_lanes(r, a, a, true); }

// Beyond this, a loop with its products inline overflows the cache of decoded instructions.
enum { MOST_INLINE_LIMBS = 8 };

XL_INLINE void fp4_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  const bool is_square = every_lane_is(hints, LANE_SQUARE);
  if (LANE_LIMBS <= MOST_INLINE_LIMBS) {
    multiply_lanes(r, a, b, is_square);
    return;
  }
  // The call sees copies, so that the formula's own values need not live in memory.
  fp4 left;
  fp4 right;
  fp4 product;
  copy_limbs(&left, a);
  if (is_square) {
    square_by_call(&product, &left);
  } else {
    copy_limbs(&right, b);
    multiply_by_call(&product, &left, &right);
  }
  copy_limbs(r, &product);
}

XL_INLINE void fp4_sqr(fp4 *r, const fp4 *a, [[maybe_unused]] lanes hints) {
  fp4_mul(r, a, a, EVERY_LANE(LANE_SQUARE));
}

// A function that holds one product is small enough to have it inline.
#define fp4_lone_mul(r, a, b) multiply_lanes(r, a, b, false)
#define fp4_lone_sqr(r, a) multiply_lanes(r, a, a, true)
#define fp4_step_mul fp4_mul
