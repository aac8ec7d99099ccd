// The x-line of y^2 = x^3 + A x^2 + x. A point is (X : Z), and the identity is (1 : 0).
// Formulas: Montgomery (1987), as RFC 7748 arranges them. MONTGOMERY_A24 is (A - 2) / 4.
#pragma once

#include "field/bundle.h"
#include "field/ratio.h"

static const ratio LINE_IDENTITY = {FIELD_ONE, FIELD_ZERO};

// True for (0 : 0) too, which is what the ladder makes of x = 0.
XL_LOCAL xl_mask line_is_identity(const ratio *a) { return fe_is_zero(&a->den); }

// The wire coordinate is the cubic's x.
XL_INLINE void line_from_cubic([[maybe_unused]] ratio *r) {}
XL_INLINE void line_to_cubic([[maybe_unused]] ratio *r) {}

// (P, Q) = (2P, P + Q), or (2Q, P + Q) under a swap. `c` is (X, Z) of P and then of Q. 5M + 4S.
XL_INLINE void bundled_step(bundle c[4], const bundle *x, const xl_mask swaps[BUNDLE_WIDTH]) {
  bundle a;
  bundle e;
  bundle t;
  bundle_butterfly(&a, &c[1], &c[0], &c[1]);
  bundle_butterfly(&t, &e, &c[2], &c[3]);
  bundle_mul(&c[2], &t, &c[1]);
  bundle_mul(&c[3], &e, &a);
  bundle_move_if(&a, &t, swaps);
  bundle_move_if(&c[1], &e, swaps);
  bundle_sqr(&a, &a);
  bundle_sqr(&c[0], &c[1]);
  bundle_butterfly(&t, &c[3], &c[2], &c[3]);
  bundle_sub(&e, &a, &c[0]);
  bundle_sqr(&c[3], &c[3]);
  bundle_scale(&c[1], &e, MONTGOMERY_A24);
  bundle_add(&c[1], &c[1], &a);
  bundle_sqr(&c[2], &t);
  bundle_mul(&c[0], &c[0], &a);
  bundle_mul(&c[3], &c[3], x);
  bundle_mul(&c[1], &c[1], &e);
}

#if HAS_VECTOR_LANES
#define DOUBLING_FACTOR FE_ONE

// The same in three rounds of lanes, from the Hadamard of (P, Q). The order of the operands is the
// one that ran fastest.
XL_INLINE void lane_step(fe4 *state, const fe4_multiplier *x, xl_mask swap) {
  fe4 left; // (A, B, C, D)
  fe4 right;
  fe4_pick_pair(&left, &right, state, swap);
  fe4_permute(&left, &left, LANES(0, 1, 3, 2));
  fe4 products; // (AA, BB, DA, CB)
  fe4_step_mul(&products, &right, &left,
               LANES(LANE_SQUARE, LANE_SQUARE, LANE_PRODUCT, LANE_PRODUCT));

  fe4 neighbours;
  fe4_permute(&neighbours, &products, LANES(1, 0, 3, 2));
  fe4_combine(&right, &neighbours, EVERY_LANE(1), &products, LANES(0, -1, 1, -1));
  fe4_shuffle(&left, &products, &right, LANES(0, 5, 6, 7));
  fe4_carry(&left, &left); // (AA, E = AA - BB, DA + CB, DA - CB)
  fe4_scale(&right, &right, LANES(1, MONTGOMERY_A24, 1, 1));
  fe4_permute(&neighbours, &left, LANES(1, 0, 3, 2));
  fe4_combine(&right, &right, EVERY_LANE(1), &neighbours, LANES(0, 1, 0, 0)); // BB, AA + a24 E, ...
  fe4_step_mul(&products, &right, &left,
               LANES(LANE_PRODUCT, LANE_PRODUCT, LANE_SQUARE, LANE_SQUARE));
  fe4_scale_and_mul(state, &products, 1, 1, x);
}
#endif
