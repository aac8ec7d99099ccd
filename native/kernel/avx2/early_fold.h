// The product modulo 2^k - c, where a limb times c is still exact. That product goes straight into
// the column that it wraps round to.
#pragma once

enum { LANE_COLUMNS = LANE_LIMBS };

#include "kernel/avx2/columns.h"

// The columns whose low sum could leave too little room for a sum of loose products.
static const bool IS_SETTLED[] = LANE_SETTLED_COLUMNS;

// Moves all of the low sum but one rounding into the high sum. It is far cheaper than a limb more.
XL_INLINE void settle_column(column_sums *c, int n) {
  const quad before = c->high[n];
  c->high[n] += c->low[n];
  c->low[n] += before - c->high[n];
}

XL_INLINE void multiply_lanes(fp4 *r, const fp4 *a, const fp4 *b, bool is_square) {
  fp4 upper_b;
  column_sums c;
  scale_for_upper_columns(&upper_b, b, over_span(WRAP_TERMS[0].value));
  XL_UNROLL
  for (int first = 0; first < LANE_COLUMNS; first += GROUP_COLUMNS) {
    sum_group(&c, first, a, b, &upper_b, is_square);
  }
  quad passed[LANE_LIMBS];
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    if (IS_SETTLED[k]) {
      settle_column(&c, k);
    }
    passed[k] = column_excess(&c, k);
  }
  pass_upward(r, c.low, passed);
}
