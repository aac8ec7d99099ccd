// The lane operations of kernel/contract.h that only the ladders of lines use.
#pragma once

#include "kernel/avx2/lanes.h"
#include "kernel/wide/moves.h"
#include "kernel/wide/multiplier.h"

static_assert(XL_COUNT(WRAP_TERMS) == 1, "p must be its leading term less one small number");

XL_INLINE void fp4_pick_pair(fp4 *r, fp4 *s, const fp4 *a, xl_mask condition) {
  const xl_vector mask = xl_vector_opaque((xl_vector){} + (uint32_t)condition);
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = blend_by_top_bit(a->limb[k], quad_swap_halves(a->limb[k]), mask);
  }
  fp4_carry(r, r);
  fp4_shuffle(s, r, r, LANES(0, 1, 0, 1));
}

// The generator proves that a loose operand has the room for this.
XL_INLINE void fp4_scale(fp4 *r, const fp4 *a, lanes factors) {
  const quad factor = quad_of_lanes(factors);
  quad kept[LANE_LIMBS];
  quad passed[LANE_LIMBS];
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    const quad lead = quad_of(limb_lead(k));
    passed[k] = fused(a->limb[k], factor / lead, limb_rounder(k)) - limb_rounder(k);
    kept[k] = fused(a->limb[k], factor, -(passed[k] * lead));
  }
  pass_upward(r, kept, passed);
}

XL_INLINE int upper_limb(int row) {
  return row + MULTIPLIER_ROWS < LANE_LIMBS ? row + MULTIPLIER_ROWS : 0;
}

// The odd lane holds the negated rows for the lower limbs, so a product is a difference of lanes.
XL_OUTLINE void fp4_prepare_multiplier(fp4_multiplier *r, const fp *ratio, const fp *x) {
  fp4 packed;
  fp4_pack(&packed, (const fp[4]){*ratio, *ratio, *x, *x});
  for (int i = 0; i < MULTIPLIER_ROWS; i++) {
    const int upper = upper_limb(i);
    const double even = LANE_WEIGHTS[upper];
    const double odd = -LANE_WEIGHTS[i];
    fp4 weights = {};
    weights.limb[i] = (quad){0, odd, 0, odd};
    if (upper > 0) {
      weights.limb[upper] = (quad){even, 0, even, 0};
    }
    multiply_lanes(&r->row[i], &packed, &weights, false);
    fp4_carry(&r->row[i], &r->row[i]);
    for (int k = 0; k < LANE_LIMBS; k++) {
      r->row[i].limb[k] *= (quad){1 / even, -1 / odd, 1 / even, -1 / odd};
    }
  }
}

// Turns the top column's excess into multiples of p. Where their wrap could pass 2^53, it is one
// more term of the lowest column.
XL_INLINE void finish_rows(fp4 *r, column_sums *c) {
  quad passed[LANE_LIMBS];
  passed[TOP_LIMB] = column_excess(c, TOP_LIMB);
  if (LANES_ARE_MONTGOMERY) {
    quad rest;
    passed[TOP_LIMB] = split_limb(&rest, passed[TOP_LIMB], TOP_LIMB);
    c->low[TOP_LIMB] += rest;
  }
  if (LANES_SPLIT_WRAP) {
    add_term(c, 0, passed[TOP_LIMB], quad_of(over_span(WRAP_TERMS[0].value)), false);
  }
  XL_UNROLL
  for (int k = 0; k < TOP_LIMB; k++) {
    passed[k] = column_excess(c, k);
  }
  pass_upward(r, c->low, passed);
  if (LANES_SPLIT_WRAP) {
    r->limb[0] = c->low[0];
  }
}

// Lane 1 takes the ratio of the two small factors, so the even lanes need no work.
XL_INLINE void fp4_scale_and_mul(fp4 *r, const fp4 *a, [[maybe_unused]] int32_t first,
                                 [[maybe_unused]] int32_t second, const fp4_multiplier *factors) {
  fp4 operand = *a;
  if (!LANES_MULTIPLY_LOOSE) {
    fp4_carry(&operand, &operand);
  }
  quad limbs[MULTIPLIER_ROWS];
  XL_UNROLL
  for (int i = 0; i < MULTIPLIER_ROWS; i++) {
    limbs[i] = __builtin_shufflevector(operand.limb[upper_limb(i)], operand.limb[i], 1, 5, 3, 7);
  }
  column_sums c;
  XL_UNROLL
  for (int n = 0; n < MULTIPLIER_ROWS; n++) {
    // Limb 0 is the last to be ready, so its row goes last.
    const int i = (n + 1) % MULTIPLIER_ROWS;
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      add_stored_term(&c, k, limbs[i], &factors->row[i].limb[k], n == 0);
    }
  }
  fp4 halves;
  finish_rows(&halves, &c);
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    const quad kept = quad_permute(operand.limb[k], LANES(0, 0, 2, 2));
    r->limb[k] = (kept + halves.limb[k]) - quad_permute(halves.limb[k], LANES(1, 0, 3, 2));
  }
}
