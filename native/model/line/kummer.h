// A Kummer line in squared theta coordinates: Karati and Sarkar, "Kummer for genus one over prime
// order fields", Tables 2 and 10. A point is (x^2 : z^2), and the identity is (a^2 : b^2).
#pragma once

#include "field/bundle.h"
#include "field/ratio.h"

// The paper's A^2 and B^2.
enum { KUMMER_SUM = KUMMER_A2 + KUMMER_B2, KUMMER_DIFFERENCE = KUMMER_A2 - KUMMER_B2 };

static const ratio LINE_IDENTITY = {KUMMER_A2_ELEMENT, KUMMER_B2_ELEMENT};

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

// The end of a differential addition, before the product with the difference.
XL_INLINE void mix_and_square(bundle *x, bundle *z) {
  bundle sum;
  bundle_scale(x, x, KUMMER_DIFFERENCE);
  bundle_scale(z, z, KUMMER_SUM);
  bundle_butterfly(&sum, z, x, z);
  bundle_sqr(x, &sum);
  bundle_sqr(z, z);
}

// (P, Q) = (2P, P + Q), or (2Q, P + Q) under a swap. `c` is (x, z) of P and then of Q. 3M + 6S.
XL_INLINE void bundled_step(bundle c[4], const bundle *x, const xl_mask swaps[BUNDLE_WIDTH]) {
  bundle p_sum;
  bundle q_sum;
  bundle q_difference;
  bundle_butterfly(&p_sum, &c[1], &c[0], &c[1]);
  bundle_butterfly(&q_sum, &q_difference, &c[2], &c[3]);
  bundle_mul(&c[2], &q_sum, &p_sum);
  bundle_mul(&c[3], &q_difference, &c[1]);
  bundle_move_if(&p_sum, &q_sum, swaps);
  bundle_move_if(&c[1], &q_difference, swaps);
  bundle_sqr(&c[0], &p_sum);
  bundle_sqr(&c[1], &c[1]);
  mix_and_square(&c[2], &c[3]);
  mix_and_square(&c[0], &c[1]);
  bundle_mul(&c[3], &c[3], x);
  bundle_scale(&c[0], &c[0], KUMMER_B2);
  bundle_scale(&c[1], &c[1], KUMMER_A2);
}

#if HAS_VECTOR_LANES
// a^2 / b^2: a doubling multiplies z by this, as an addition does by its difference.
static const fe DOUBLING_FACTOR = KUMMER_RATIO_ELEMENT;

// The same from the Hadamard of (P, Q). Doubling is the differential addition whose difference is
// the identity, so all four lanes do the same work.
XL_INLINE void lane_step(fe4 *state, const fe4_multiplier *x, xl_mask swap) {
  fe4 t;
  fe4 partners;
  fe4_pick_pair(&t, &partners, state, swap);
  fe4_step_mul(&t, &partners, &t, LANES(LANE_SQUARE, LANE_SQUARE, LANE_PRODUCT, LANE_PRODUCT));
#ifdef fe4_scaled_hadamard
  fe4_scaled_hadamard(&t, &t, KUMMER_DIFFERENCE, KUMMER_SUM);
#else
  fe4_scale(&t, &t, LANES(KUMMER_DIFFERENCE, KUMMER_SUM, KUMMER_DIFFERENCE, KUMMER_SUM));
  fe4_hadamard(&t, &t);
#endif
  fe4_step_mul(&t, &t, &t, EVERY_LANE(LANE_SQUARE));
  fe4_scale_and_mul(state, &t, KUMMER_B2, KUMMER_A2, x);
}
#endif
