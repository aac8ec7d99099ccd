// multiply_x by a co-Z ladder in three rounds of four lanes: Hamburg, "Faster Montgomery and
// double-add ladders for short Weierstrass curves" (2020).
//
// The ladder's points Q and R differ by P, so P, Q and -R lie on one line. They share a Z that is
// never computed. The state is (X_Q - X_P, X_R - X_P, 2 Y_Q, -2 Y_R).
#pragma once

#include "model/weierstrass/minus_three.h"

enum { STATE_X_Q, STATE_X_R, STATE_Y_Q, STATE_Y_R };

// (Q, R) = (P, 2P). `gap` gets the square of the difference of their X.
XL_INLINE void start_ladder(fe4 *state, fe4 *gap, const fe *x, const fe *y_squared) {
  entry p;
  fe slope;
  fe c[4] = {FE_ZERO};
  tangent_above(&p, &slope, x, y_squared);
  fe_times(&c[STATE_X_R], &slope, &slope);
  for (int i = 0; i < 3; i++) {
    fe_sub(&c[STATE_X_R], &c[STATE_X_R], &p.x);
  }
  fe_add(&c[STATE_Y_Q], &p.y, &p.y);
  fe_times(&c[STATE_Y_R], &slope, &c[STATE_X_R]);
  fe_add(&c[STATE_Y_R], &c[STATE_Y_R], &p.y);
  fe_add(&c[STATE_Y_R], &c[STATE_Y_R], &c[STATE_Y_R]);
  fe4_pack(state, c);
  fe4_permute(gap, state, EVERY_LANE(STATE_X_R));
  fe4_times(gap, gap, gap);
}

// (Q, R) = (Q + R, 2R), unless one of those is the identity. `gap` is in lanes 0 and 1.
XL_INLINE void co_z_step(fe4 *state, fe4 *gap) {
  fe4 left;
  fe4 right;
  fe4 first; // (A, B, L, H)
  fe4_shuffle(&right, gap, state, LANES(0, 1, 4 + STATE_Y_R, 4 + STATE_Y_R));
  fe4_step_mul(&first, state, &right, EVERY_LANE(LANE_PRODUCT));
  fe4_carry(&first, &first);

  fe4 l;
  fe4 slope; // M = 2B - L - H, in lane 3
  fe4_permute(&l, &first, EVERY_LANE(2));
  fe4_permute(&left, &first, LANES(1, 2, 3, 2));
  fe4_permute(&slope, &first, LANES(1, 3, 0, 1));
  fe4_combine(&right, &slope, EVERY_LANE(1), &l, LANES(-1, 0, -1, -1));
  fe4_add(&slope, &slope, &right);
  fe4_sub(&slope, &slope, &first);
  fe4 second; // (B (B - L), LH, V = H (A - L), L (B - L))
  fe4_step_mul(&second, &left, &right, EVERY_LANE(LANE_PRODUCT));
  fe4_permute(&right, &second, EVERY_LANE(2));
  fe4_combine(&second, &second, EVERY_LANE(1), &right, LANES(1, 0, 0, 1));
  fe4_shuffle(&second, &second, &slope, LANES(0, 1, 3, 7));
  fe4_carry(&second, &second); // (D, LH, W, M), where the new X are LH and LH + D

  fe4 third; // (DD, DD, WH, MD)
  fe4_permute(&right, &second, EVERY_LANE(0));
  fe4_shuffle(&left, &right, &second, LANES(0, 1, 6, 7));
  fe4_shuffle(&right, &right, &first, LANES(0, 1, 7, 3));
  fe4_step_mul(&third, &left, &right, EVERY_LANE(LANE_PRODUCT));
  fe4_permute(&right, &third, LANES(0, 0, 2, 2));
  fe4_combine(&third, &third, EVERY_LANE(1), &right, LANES(0, 0, 0, 1));
  fe4_carry(gap, &third);
  fe4_permute(&left, &second, LANES(1, 0, 3, 2));
  fe4_combine(&left, &left, EVERY_LANE(1), &second, LANES(0, 1, 0, 0));
  fe4_shuffle(state, &left, gap, LANES(0, 1, 6, 7));
}

// The affine x of Q. The line gives a Z^4, and the Y of P gives Z^6. This has no exception, where
// a quotient by the X of P would have one at x = 0.
XL_INLINE void recover_x(ratio *r, const fe4 *state, const fe *x, const fe *y_squared) {
  fe c[4];
  fe slope;
  fe factor;
  fe4_unpack(c, state);
  // The slope needs no division once Z is multiplied by twice the difference of the X.
  fe_sub(&slope, &c[STATE_Y_Q], &c[STATE_Y_R]);
  fe_sub(&factor, &c[STATE_X_Q], &c[STATE_X_R]);
  fe_add(&factor, &factor, &factor);
  entry ends[2] = {{c[STATE_X_Q], c[STATE_Y_Q]}, {c[STATE_X_R], c[STATE_Y_R]}};
  rescale(ends, 2, &factor);

  fe t;
  fe twice_y; // of P
  fe_times(&t, &slope, &ends[0].x);
  fe_sub(&twice_y, &ends[0].y, &t);
  fe_sub(&twice_y, &twice_y, &t);

  // 9 Z^4 = (3 X_P)^2 - 3 (X_QP X_RP + 2 Y_P slope)
  fe z_fourth;
  fe_times(&z_fourth, &slope, &slope);
  fe_sub(&z_fourth, &z_fourth, &ends[0].x);
  fe_sub(&z_fourth, &z_fourth, &ends[1].x);
  fe_times(&z_fourth, &z_fourth, &z_fourth);
  fe_times(&t, &ends[0].x, &ends[1].x);
  fe_times(&slope, &slope, &twice_y);
  fe_add(&t, &t, &slope);
  fe_scale(&t, &t, 3);
  fe_sub(&z_fourth, &z_fourth, &t);

  // x_Q = x + X_QP / Z^2, and Z^2 = (2 Y_P)^2 / (4 y^2 Z^4).
  fe_times(&r->den, &twice_y, &twice_y);
  fe_scale(&r->den, &r->den, 9);
  fe_times(&t, &z_fourth, y_squared);
  fe_times(&t, &t, &ends[0].x);
  fe_scale(&t, &t, 4);
  fe_times(&r->num, &r->den, x);
  fe_add(&r->num, &r->num, &t);
}

// The ladder runs on 3n plus the lower of k and n - k. That has a fixed length, and each of its
// leading parts lies strictly between multiples of n, so no point is the identity.
XL_OUTLINE void multiply_x(ratio *r, const fe *x, const fe *y_squared, const xl_int *k) {
  static const xl_int PADDING = X_LADDER_PADDING;
  xl_int padded;
  xl_mod_lower(&padded, k, &ORDER);
  xl_int_add(&padded, &padded, &PADDING);

  fe4 state;
  fe4 gap;
  start_ladder(&state, &gap, x, y_squared);
  // After the step for a bit that is clear, the lower point is R.
  uint64_t previous = 1;
  for (unsigned i = X_LADDER_BITS - 1; i-- > 0;) {
    const uint64_t bit = xl_int_bit(&padded, i);
    fe4_swap_neighbours_if(&state, xl_mask_from_bit(bit ^ previous));
    co_z_step(&state, &gap);
    previous = bit;
  }
  fe4_swap_neighbours_if(&state, ~xl_mask_from_bit(previous));
  recover_x(r, &state, x, y_squared);
}
