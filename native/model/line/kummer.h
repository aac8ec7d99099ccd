// A Kummer line in squared theta coordinates: Karati and Sarkar, "Kummer for genus one over prime
// order fields", Tables 2 and 10. A point is (x^2 : z^2), and the identity is (a^2 : b^2).
#pragma once

#include "field/ratio.h"

// The paper's A^2 and B^2.
enum { KUMMER_SUM = KUMMER_A2 + KUMMER_B2, KUMMER_DIFFERENCE = KUMMER_A2 - KUMMER_B2 };

static const ratio LINE_IDENTITY = {KUMMER_A2_ELEMENT, KUMMER_B2_ELEMENT};

XL_INLINE void line_identity(ratio *r) { *r = LINE_IDENTITY; }

// True for (0 : 0) too, which is what the ladder makes of x = 0.
XL_LOCAL xl_mask line_is_identity(const ratio *a) { return ratio_equals(a, &LINE_IDENTITY); }

// t = a^2 (X - 1) / (b^2 X), where X is on the Legendre cubic.
XL_LOCAL void line_from_cubic(ratio *r) {
  fe shifted;
  fe_sub(&shifted, &r->num, &r->den);
  fe_times(&r->den, &r->num, &LINE_IDENTITY.den);
  fe_times(&r->num, &shifted, &LINE_IDENTITY.num);
}

// X = a^2 / (a^2 - b^2 t)
XL_LOCAL void line_to_cubic(ratio *r) {
  fe scaled;
  fe_times(&scaled, &r->num, &LINE_IDENTITY.den);
  fe_times(&r->num, &r->den, &LINE_IDENTITY.num);
  fe_sub(&r->den, &r->num, &scaled);
}

// (P, Q) = (2P, P + Q), or (2Q, P + Q) under `swap`. Doubling is the differential addition whose
// difference is the identity, so all four lanes do the same work: 3M + 6S.
XL_INLINE void ladder_step(fe4 *state, const fe4_multiplier *x, xl_mask swap) {
  fe4 t;
  fe4 partners;
  fe4_hadamard(&t, state);
  fe4_pick_pair(&t, &partners, &t, swap);
  fe4_mul(&t, &t, &partners, LANES(LANE_SQUARE, LANE_SQUARE, LANE_PRODUCT, LANE_PRODUCT));
  fe4_scale(&t, &t, LANES(KUMMER_DIFFERENCE, KUMMER_SUM, KUMMER_DIFFERENCE, KUMMER_SUM));
  fe4_hadamard(&t, &t);
  fe4_sqr(&t, &t, EVERY_LANE(LANE_SQUARE));
  fe4_scale_and_mul(state, &t, KUMMER_B2, KUMMER_A2, x);
}

// The end of a differential addition, before the product with the difference.
XL_INLINE void mix_and_square(fe4 *x, fe4 *z) {
  fe4_scale(x, x, EVERY_LANE(KUMMER_DIFFERENCE));
  fe4_scale(z, z, EVERY_LANE(KUMMER_SUM));
  fe4_sum_and_difference(x, z, x, z);
  fe4_square(x, x);
  fe4_square(z, z);
}

// The same step for four ladders, one in each lane. `c` is (x, z) of P and then of Q, carried.
XL_INLINE void four_ladders_step(fe4 c[4], const fe4 *x) {
  fe4_sum_and_difference(&c[0], &c[1], &c[0], &c[1]);
  fe4_sum_and_difference(&c[2], &c[3], &c[2], &c[3]);
  fe4_times(&c[2], &c[2], &c[0]);
  fe4_times(&c[3], &c[3], &c[1]);
  fe4_square(&c[0], &c[0]);
  fe4_square(&c[1], &c[1]);
  mix_and_square(&c[2], &c[3]);
  mix_and_square(&c[0], &c[1]);
  fe4_times(&c[3], &c[3], x);
  fe4_scale(&c[0], &c[0], EVERY_LANE(KUMMER_B2));
  fe4_scale(&c[1], &c[1], EVERY_LANE(KUMMER_A2));
}
