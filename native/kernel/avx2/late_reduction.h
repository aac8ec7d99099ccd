// The product at double length, of which one half is then added to the rest times a sparse
// constant. A fold takes the upper half times the span modulo p, and works down. Montgomery's
// reduction takes the lower half times p + 1, and works up.
#pragma once

enum { LANE_COLUMNS = 2 * LANE_LIMBS - 1 };

#include "kernel/avx2/columns.h"

static const sparse_term REDUCING_TERMS[] = LANE_REDUCING_TERMS;

enum {
  REMOVED_HALF = LANES_ARE_MONTGOMERY ? 0 : LANE_LIMBS,
  KEPT_HALF = LANE_LIMBS - REMOVED_HALF,
};

// Limb n of the product, once columns n - 1 and n are complete.
XL_INLINE quad product_limb(const column_sums *c, int n) {
  if (n == 0) {
    return c->low[0];
  }
  const quad passed = column_excess(c, n - 1);
  return n == LANE_COLUMNS
             ? passed
             : quad_add_multiple(c->low[n], passed, n == LANE_LIMBS ? over_span(1) : 1);
}

// Adds the removed limbs that belong in column n. They are all known by the time it is reached.
XL_INLINE void complete_column(column_sums *c, quad limbs[2 * LANE_LIMBS], int n) {
  XL_UNROLL
  for (size_t t = 0; t < XL_COUNT(REDUCING_TERMS); t++) {
    const int j = n - REDUCING_TERMS[t].limb;
    const double value = REDUCING_TERMS[t].value;
    if (j >= 0 && j < LANE_LIMBS) {
      add_term(c, n, limbs[REMOVED_HALF + j], quad_of(n < LANE_LIMBS ? value : over_span(value)),
               false);
    }
  }
  const int ready = LANES_ARE_MONTGOMERY ? n : n + 1;
  limbs[ready] = product_limb(c, ready);
}

XL_INLINE void multiply_lanes(fp4 *r, const fp4 *a, const fp4 *b, bool is_square) {
  fp4 upper_b;
  column_sums c;
  quad limbs[2 * LANE_LIMBS];
  scale_for_upper_columns(&upper_b, b, over_span(1));
  XL_UNROLL
  for (int done = 0; done < LANE_COLUMNS; done += GROUP_COLUMNS) {
    sum_group(&c, LANES_ARE_MONTGOMERY ? done : LANE_COLUMNS - GROUP_COLUMNS - done, a, b, &upper_b,
              is_square);
    XL_UNROLL
    for (int step = done; step < done + GROUP_COLUMNS; step++) {
      if (step < LANE_COLUMNS) {
        complete_column(&c, limbs, LANES_ARE_MONTGOMERY ? step : LANE_COLUMNS - 1 - step);
      }
    }
  }
  const int last = LANES_ARE_MONTGOMERY ? LANE_COLUMNS : 0;
  limbs[last] = product_limb(&c, last);
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = limbs[KEPT_HALF + k];
  }
}
