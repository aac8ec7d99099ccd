// Four lanes of GF(p) in doubles with fused multiply-add, and their carry. A 255-bit element takes
// six limbs where 32-bit integer products need ten, and limbs are signed for free.
//
// Limb k holds a multiple of LANE_WEIGHTS[k], weight included. Every operation is exact: the only
// roundings are those that split a value at a limb's boundary, and both parts are kept.
// No subnormal, infinity or NaN can arise.
#pragma once

#include "kernel/avx2/quad.h"

typedef struct {
  quad limb[LANE_LIMBS];
} fp4;

enum { TOP_LIMB = LANE_LIMBS - 1 };

// A nonzero limb of a constant.
typedef struct {
  int limb;
  double value;
} sparse_term;

// With S the weight above the top limb, p is LANE_LEAD times S, less these terms. The lead is 1 for
// a prime just below a power of two.
static const sparse_term WRAP_TERMS[] = LANE_WRAP_TERMS;

XL_INLINE double over_span(double value) { return value / LANE_WEIGHTS[LANE_LIMBS]; }

// Adding this rounds a value of limb k to a multiple of the next limb's weight.
XL_INLINE quad limb_rounder(int k) { return quad_of(0x1.8p52 * LANE_WEIGHTS[k + 1]); }

// What limb k loses for each unit that it passes up. The top limb passes multiples of p.
XL_INLINE double limb_lead(int k) { return k == TOP_LIMB ? LANE_LEAD : 1; }

// r[k] = kept[k] + passed[k - 1], and what the top limb passes comes round by the wrap terms.
XL_INLINE void pass_upward(fp4 *r, const quad kept[LANE_LIMBS], const quad passed[LANE_LIMBS]) {
  r->limb[0] = fused(passed[TOP_LIMB], quad_of(over_span(WRAP_TERMS[0].value)), kept[0]);
  XL_UNROLL
  for (int k = 1; k < LANE_LIMBS; k++) {
    r->limb[k] = kept[k] + passed[k - 1];
  }
  XL_UNROLL
  for (size_t t = 1; t < XL_COUNT(WRAP_TERMS); t++) {
    quad *limb = &r->limb[WRAP_TERMS[t].limb];
    *limb = fused(passed[TOP_LIMB], quad_of(over_span(WRAP_TERMS[t].value)), *limb);
  }
}

// Returns what a value of limb k passes up, and sets what it keeps.
XL_INLINE quad split_limb(quad *kept, quad value, int k) {
  const quad passed = quad_add_multiple(limb_rounder(k), value, 1 / limb_lead(k)) - limb_rounder(k);
  *kept = quad_add_multiple(value, passed, -limb_lead(k));
  return passed;
}

XL_INLINE void fp4_carry(fp4 *r, const fp4 *a) {
  quad kept[LANE_LIMBS];
  quad passed[LANE_LIMBS];
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    passed[k] = split_limb(&kept[k], a->limb[k], k);
  }
  pass_upward(r, kept, passed);
}

#define fp4_carry_fully fp4_carry
