// The x-line of y^2 = x^3 + A x^2 + x. A point is (X : Z), and the identity is (1 : 0).
// Formulas: Montgomery (1987), as RFC 7748 arranges them. MONTGOMERY_A24 is (A - 2) / 4.
#pragma once

#include "field/ratio.h"

XL_INLINE void line_identity(ratio *r) { *r = (ratio){FE_ONE, FE_ZERO}; }

// True for (0 : 0) too, which is what the ladder makes of x = 0.
XL_LOCAL xl_mask line_is_identity(const ratio *a) { return fe_is_zero(&a->den); }

// The wire coordinate is the cubic's x.
XL_INLINE void line_from_cubic([[maybe_unused]] ratio *r) {}
XL_INLINE void line_to_cubic([[maybe_unused]] ratio *r) {}

// (P, Q) = (2P, P + Q), or (2Q, P + Q) under `swap`. 5M + 4S in three rounds of lanes.
XL_INLINE void ladder_step(fe4 *state, const fe4_multiplier *x, xl_mask swap) {
  fe4 left; // (A, B, C, D)
  fe4 right;
  fe4_hadamard(&left, state);
  fe4_pick_pair(&left, &right, &left, swap);
  fe4_permute(&right, &right, LANES(0, 1, 3, 2));
  fe4 products; // (AA, BB, CB, DA)
  fe4_mul(&products, &left, &right, LANES(LANE_SQUARE, LANE_SQUARE, LANE_PRODUCT, LANE_PRODUCT));

  fe4 neighbours;
  fe4_permute(&neighbours, &products, LANES(1, 0, 3, 2));
  fe4_combine(&right, &neighbours, EVERY_LANE(1), &products, LANES(0, -1, 1, -1));
  fe4_shuffle(&left, &products, &right, LANES(0, 5, 6, 7));
  fe4_carry(&left, &left); // (AA, E = AA - BB, CB + DA, CB - DA)
  fe4_scale(&right, &right, LANES(1, MONTGOMERY_A24, 1, 1));
  fe4_permute(&neighbours, &left, LANES(1, 0, 3, 2));
  fe4_combine(&right, &right, EVERY_LANE(1), &neighbours, LANES(0, 1, 0, 0)); // BB, AA + a24 E, ...
  fe4_mul(&products, &left, &right, LANES(LANE_PRODUCT, LANE_PRODUCT, LANE_SQUARE, LANE_SQUARE));
  fe4_scale_and_mul(state, &products, 1, 1, x);
}

// The same step for four ladders, one in each lane. `c` is (X2, Z2, X3, Z3), carried.
XL_INLINE void four_ladders_step(fe4 c[4], const fe4 *x) {
  fe4 a;
  fe4 b;
  fe4_sum_and_difference(&a, &b, &c[0], &c[1]);
  fe4_sum_and_difference(&c[2], &c[3], &c[2], &c[3]);
  fe4_times(&c[2], &c[2], &b);
  fe4_times(&c[3], &c[3], &a);
  fe4_square(&a, &a);
  fe4_square(&b, &b);
  fe4_sum_and_difference(&c[2], &c[3], &c[2], &c[3]);
  fe4 e;
  fe4_sub(&e, &a, &b);
  fe4_square(&c[3], &c[3]);
  fe4_scale(&c[1], &e, EVERY_LANE(MONTGOMERY_A24));
  fe4_add(&c[1], &c[1], &a);
  fe4_square(&c[2], &c[2]);
  fe4_times(&c[0], &a, &b);
  fe4_times(&c[3], &c[3], x);
  fe4_times(&c[1], &c[1], &e);
}
