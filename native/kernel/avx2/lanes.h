// The lane operations of kernel/contract.h in AVX2: those that add and convert limbs.
#pragma once

#include "integer/radix.h"
#include "kernel/avx2/carry.h"

XL_INLINE void fp4_combine(fp4 *r, const fp4 *a, lanes s, const fp4 *b, lanes t) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    quad x = a->limb[k];
    quad y = b->limb[k];
    if (every_lane_is(t, 0)) {
      r->limb[k] = x * quad_of_lanes(s);
    } else if (every_lane_is(s, 1) && every_lane_is(t, 1)) {
      r->limb[k] = x + y;
    } else if (every_lane_is(s, 1) && every_lane_is(t, -1)) {
      r->limb[k] = x - y;
    } else {
      r->limb[k] = fused(y, quad_of_lanes(t), every_lane_is(s, 1) ? x : x * quad_of_lanes(s));
    }
  }
}

XL_OUTLINE void fp4_pack(fp4 *r, const fp elements[4]) {
  for (int i = 0; i < 4; i++) {
    xl_int value;
    // In Montgomery form, lanes and words have the same R.
    (LANES_ARE_MONTGOMERY ? words_to_int : fp_to_int)(&value, &elements[i]);
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      uint64_t limb = xl_int_bits(&value, LANE_OFFSETS[k], LANE_OFFSETS[k + 1] - LANE_OFFSETS[k]);
      r->limb[k][i] = (double)(int64_t)limb * LANE_WEIGHTS[k];
    }
  }
  fp4_carry(r, r);
}

XL_OUTLINE void fp4_unpack(fp elements[4], const fp4 *a) {
  fp4 carried;
  fp4_carry(&carried, a);
  // By way of the mantissa. A cast would be undefined for the NaN in a table that is garbage.
  four_words words[LANE_LIMBS];
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    const quad anchor = quad_of(0x1.8p52 * LANE_WEIGHTS[k]);
    words[k] = (four_words)(carried.limb[k] + anchor) - (four_words)anchor;
  }
  for (int i = 0; i < 4; i++) {
    int64_t limbs[LANE_LIMBS];
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      limbs[k] = words[k][i];
    }
    xl_int value;
    xl_int_from_signed_limbs(&value, limbs, LANE_OFFSETS, LANE_LIMBS, &FP_MODULUS.value);
    (LANES_ARE_MONTGOMERY ? words_from_int : fp_from_int)(&elements[i], &value);
  }
}
