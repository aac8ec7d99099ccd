// Point halving, and multiplication by halving and adding: Fong, Hankerson, Lopez and Menezes,
// section 4. Points and scalars are public.
#pragma once

#include "field/binary/half_trace.h"
#include "field/binary/sqrt.h"
#include "integer/recode.h"
#include "model/binary/lambda.h"

// Algorithm 4.3, step 1: the lambda of one of the two halves of a point with this x.
XL_INLINE void halving_slope_vartime(fe *slope, const fe *x) {
  // The paper solves for x + 1. Since Tr(x) = 1, the half-trace of x is a solution.
  fe_half_trace_vartime(slope, x);
}

// Step 3, given t = y + x * slope. The half that lies in the subgroup is the one with Tr(x) = 1.
XL_INLINE void choose_half(entry *r, const fe *x, const fe *slope, const fe *t) {
  const uint64_t trace = fe_trace(t);
  fe square;
  fe_add(&square, t, x);
  fe_copy_if(&square, t, xl_mask_from_bit(trace));
  fe_sqrt(&r->x, &square);
  r->lambda = *slope;
  fe_add_bit(&r->lambda, trace);
}

// For a point of order n.
XL_OUTLINE void halve_vartime(entry *p) {
  fe slope;
  fe t;
  halving_slope_vartime(&slope, &p->x);
  fe_add(&t, &p->x, &p->lambda);
  fe_add(&t, &t, &slope);
  fe_mul(&t, &t, &p->x);
  choose_half(p, &p->x, &slope, &t);
}

// Lemma 4.13: k is the sum of digit[i] / 2^(ORDER_BITS - i), for i up to ORDER_BITS.
XL_LOCAL void recode_for_halving_vartime(xl_wnaf *r, const xl_int *k, unsigned width) {
  static const xl_int SHIFT = TWO_TO_THE_ORDER_BITS;
  xl_int shifted;
  xl_mod_mul(&shifted, k, &SHIFT, &ORDER);
  xl_recode_wnaf_vartime(r, &shifted, width);
}

enum {
  BUCKET_WIDTH = ORDER_BITS < 256 ? 4 : 5,
  BUCKETS = 1 << (BUCKET_WIDTH - 2),
};

// The sum of [2j + 1]buckets[j], by running sums (the paper's footnote 9).
XL_LOCAL void weigh_buckets_vartime(point *r, point *buckets, xl_counts *counts) {
  *r = buckets[BUCKETS - 1];
  for (unsigned j = BUCKETS - 1; j-- > 0;) {
    point_add_vartime(&buckets[j], &buckets[j + 1], false);
    if (j == 0) {
      point_double(r, 1);
    }
    point_add_vartime(r, &buckets[j], false);
    xl_tally(counts, (xl_counts){.doublings = j == 0, .additions = 2});
  }
}

// Algorithm 4.14, right to left. The halved point stays affine, so the sums can be projective.
XL_OUTLINE void halve_and_add_vartime(point *r, const entry *p, const xl_int *k,
                                      xl_counts *counts) {
  xl_wnaf scalar;
  recode_for_halving_vartime(&scalar, k, BUCKET_WIDTH);
  point buckets[BUCKETS];
  for (unsigned j = 0; j < BUCKETS; j++) {
    point_set_identity(&buckets[j]);
  }
  entry halved = *p;
  for (unsigned i = ORDER_BITS + 1; i-- > 0;) {
    const int digit = (int)scalar.digit[i];
    if (digit != 0) {
      point_add_entry_vartime(&buckets[__builtin_abs(digit) >> 1], &halved, digit < 0);
    }
    if (i > 0) {
      halve_vartime(&halved);
    }
    xl_tally(counts, (xl_counts){.additions = digit != 0, .halvings = i > 0});
  }
  weigh_buckets_vartime(r, buckets, counts);
}
