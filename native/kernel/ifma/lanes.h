// The lane operations of kernel/contract.h with IFMA: those that add, scale and convert limbs.
#pragma once

#include "integer/radix.h"
#include "kernel/ifma/product.h"
#include "kernel/wide/product.h"

// Each factor is -1, 0, 1 or 2.
XL_INLINE quad small_multiple(quad a, lanes factors) {
  quad multiple = quad_where(a, a + a, factors, 2);
  multiple = quad_where(multiple, -a, factors, -1);
  return quad_where(multiple, (quad){}, factors, 0);
}

XL_INLINE void fp4_combine(fp4 *r, const fp4 *a, lanes s, const fp4 *b, lanes t) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = small_multiple(a->limb[k], s) + small_multiple(b->limb[k], t);
  }
}

XL_INLINE void fp4_carry(fp4 *r, const fp4 *a) { copy_limbs(r, a); }

XL_INLINE void fp4_scale(fp4 *r, const fp4 *a, lanes factors) {
  lanes signs;
  quad sizes;
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    signs.lane[i] = factors.lane[i] < 0 ? -1 : 1;
    sizes[i] = (int64_t)signs.lane[i] * factors.lane[i];
  }
  fp4 digits;
  fp4_combine(&digits, a, signs, a, EVERY_LANE(0));
  to_digits(&digits, &digits);
  quad rising = {};
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = add_low(rising, digits.limb[k], sizes);
    rising = add_high((quad){}, digits.limb[k], sizes);
  }
  wrap_top(r, rising);
}

XL_INLINE void fp4_carry_fully(fp4 *r, const fp4 *a) { fp4_scale(r, a, EVERY_LANE(1)); }

XL_INLINE void fp4_of_limbs(fp4 *r, const int64_t limbs[LANE_LIMBS]) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = quad_of(limbs[k]);
  }
}

XL_OUTLINE void fp4_pack(fp4 *r, const fp elements[4]) {
  xl_int values[4];
  for (int i = 0; i < 4; i++) {
    words_to_int(&values[i], &elements[i]);
  }
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    quad limb;
    XL_UNROLL
    for (int i = 0; i < 4; i++) {
      limb[i] = (int64_t)xl_int_bits(&values[i], LANE_OFFSETS[k], DIGIT_BITS);
    }
    r->limb[k] = limb;
  }
  if (LANES_ARE_MONTGOMERY) {
    fp4 factor;
    fp4_of_limbs(&factor, (const int64_t[])LANE_FACTOR_FROM_WORDS);
    multiply_by_call(r, r, &factor);
  }
}

XL_OUTLINE void fp4_unpack(fp elements[4], const fp4 *a) {
  // In [0, 2p).
  fp4 reduced;
  if (LANES_ARE_MONTGOMERY) {
    fp4 factor;
    fp4_of_limbs(&factor, (const int64_t[])LANE_FACTOR_TO_WORDS);
    to_digits(&reduced, a);
    multiply_and_reduce(&reduced, &reduced, &factor, false);
  } else {
    fp4_carry_fully(&reduced, a);
  }
  for (int i = 0; i < 4; i++) {
    int64_t less_p[LANE_LIMBS];
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      less_p[k] = reduced.limb[k][i] + (k < TOP_LIMB ? WRAP[k] : -LANE_LEAD);
    }
    xl_int value;
    xl_int_from_signed_limbs(&value, less_p, LANE_OFFSETS, LANE_LIMBS, &FP_MODULUS.value);
    words_from_int(&elements[i], &value);
  }
}
