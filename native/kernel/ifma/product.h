// The product of two elements. The instance first includes the reduction that suits its prime:
// fold.h or montgomery.h.
#pragma once

#include "kernel/ifma/limbs.h"

// A multiply-add takes four cycles. Where registers allow, the two halves of a column's terms have
// a sum each, and so do not wait for each other.
enum { SUMS_HALVES_APART = LANE_LIMBS <= 6 };

typedef struct {
  quad low[2 * LANE_LIMBS];
  quad high[2 * LANE_LIMBS];
} column_sums;

XL_INLINE void add_term(column_sums *c, int n, quad a, quad b) {
  quad *high = SUMS_HALVES_APART ? c->high : c->low;
  c->low[n] = add_low(c->low[n], a, b);
  high[n + 1] = add_high(high[n + 1], a, b);
}

XL_INLINE void clear_columns(column_sums *c) {
  XL_UNROLL
  for (int n = 0; n < 2 * LANE_LIMBS; n++) {
    c->low[n] = (quad){};
    c->high[n] = (quad){};
  }
}

// Terms go in the order that to_digits gives their digits. A square doubles its cross terms.
XL_INLINE void multiply_digits(quad columns[2 * LANE_LIMBS], const fp4 *a, const fp4 *b,
                               bool is_square) {
  column_sums c;
  clear_columns(&c);
  XL_UNROLL
  for (int i = 0; i < LANE_LIMBS; i++) {
    XL_UNROLL
    for (int j = 0; j < i; j++) {
      add_term(&c, i + j, a->limb[i], b->limb[j]);
    }
    XL_UNROLL
    for (int j = 0; j <= i; j++) {
      if (!is_square) {
        add_term(&c, i + j, a->limb[j], b->limb[i]);
      }
    }
  }
  XL_UNROLL
  for (int n = 0; n < 2 * LANE_LIMBS; n++) {
    columns[n] = c.low[n] + c.high[n];
    if (is_square) {
      const quad digit = a->limb[n / 2];
      columns[n] = (n % 2 == 0 ? add_low : add_high)(columns[n] + columns[n], digit, digit);
    }
  }
}

// Of digits. Returns the limb above r. Montgomery's result is in [0, 2p) if b is below p.
XL_INLINE quad multiply_and_reduce(fp4 *r, const fp4 *a, const fp4 *b, bool is_square) {
  quad columns[2 * LANE_LIMBS];
  multiply_digits(columns, a, b, is_square);
  return reduce_columns(r, columns, LANE_LIMBS);
}

XL_INLINE void multiply_lanes(fp4 *r, const fp4 *a, const fp4 *b, bool is_square) {
  fp4 left;
  fp4 right;
  to_digits(&left, a);
  to_digits(&right, is_square ? a : b);
  const quad beyond = multiply_and_reduce(r, &left, &right, is_square);
  if (LANES_WRAP_PRODUCTS) {
    wrap_top(r, beyond);
  }
}
