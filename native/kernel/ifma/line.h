// The lane operations of kernel/contract.h that only the ladders of lines use.
#pragma once

#include "kernel/ifma/lanes.h"
#include "kernel/wide/moves.h"
#include "kernel/wide/multiplier.h"

XL_INLINE void fp4_pick_pair(fp4 *r, fp4 *s, const fp4 *a, xl_mask condition) {
  // The permute numbers 32-bit words, and bit 2 of a number says which half.
  const xl_vector other_half = xl_vector_opaque((xl_vector){} + (uint32_t)condition) & 4;
  const xl_vector both = (xl_vector){0, 1, 2, 3, 4, 5, 6, 7} ^ other_half;
  const xl_vector repeated = (xl_vector){0, 1, 2, 3, 0, 1, 2, 3} ^ other_half;
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    const xl_vector limb = (xl_vector)a->limb[k];
    r->limb[k] = (quad)permute_words(limb, both);
    s->limb[k] = (quad)permute_words(limb, repeated);
  }
}

// The odd lane holds the rows for the lower digits. A product has one column to reduce.
XL_OUTLINE void fp4_prepare_multiplier(fp4_multiplier *r, const fp *ratio, const fp *x) {
  fp4 packed;
  fp4_pack(&packed, (const fp[4]){*ratio, *ratio, *x, *x});
  if (LANES_ARE_MONTGOMERY) {
    fp4 factor;
    fp4_of_limbs(&factor, (const int64_t[])LANE_FACTOR_OF_ROWS);
    multiply_by_call(&packed, &packed, &factor);
  }
  for (int i = 0; i < MULTIPLIER_ROWS; i++) {
    fp4 weights = {};
    weights.limb[i] = (quad){0, 1, 0, 1};
    if (i + MULTIPLIER_ROWS < LANE_LIMBS) {
      weights.limb[i + MULTIPLIER_ROWS] = (quad){1, 0, 1, 0};
    }
    multiply_by_call(&r->row[i], &packed, &weights);
    to_digits(&r->row[i], &r->row[i]);
  }
}

// Lane 1 takes the ratio of the two small factors, so the even lanes need no work.
XL_INLINE void fp4_scale_and_mul(fp4 *r, const fp4 *a, [[maybe_unused]] int32_t first,
                                 [[maybe_unused]] int32_t second, const fp4_multiplier *factors) {
  fp4 digits;
  column_sums c;
  to_digits(&digits, a);
  clear_columns(&c);
  XL_UNROLL
  for (int i = 0; i < MULTIPLIER_ROWS; i++) {
    // With an odd number of limbs, this pair's even lane meets a multiple of p. It is ready early.
    const int row = (i + MULTIPLIER_ROWS - LANE_LIMBS % 2) % MULTIPLIER_ROWS;
    const quad upper = digits.limb[(row + MULTIPLIER_ROWS) % LANE_LIMBS];
    const quad pair = quad_shuffle(upper, digits.limb[row], LANES(1, 5, 3, 7));
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      add_term(&c, k, pair, factors->row[row].limb[k]);
    }
  }
  quad columns[LANE_LIMBS + 1];
  XL_UNROLL
  for (int n = 0; n <= LANE_LIMBS; n++) {
    const quad half = c.low[n] + c.high[n];
    columns[n] = half + quad_shuffle(half, half, LANES(1, 0, 3, 2));
  }
  fp4 product;
  fp4 kept;
  wrap_top(&product, reduce_columns(&product, columns, 1));
  fp4_shuffle(&kept, a, a, LANES(0, 0, 2, 2));
  fp4_combine(r, &kept, EVERY_LANE(1), &product, LANES(1, -1, 1, -1));
}
