// The co-Z ladder of Hamburg, "Faster Montgomery and double-add ladders for short Weierstrass
// curves" (2020): 8M + 3S a step, of which three or four are always independent.
//
// Its points Q and R differ by P, so P, Q and -R lie on one line. They share a Z that is never
// computed. A step makes them Q + R and 2R, and fails only if one of those is the identity:
//
//   A = X_QP G   B = X_RP G   L = Y_Q Y_R   H = Y_R^2   M = 2B - L - H   V = H (A - L)
//   D = B (B - L) + V   W = L (B - L) + V
//   X_QP = LH   X_RP = LH + D   Y_Q = WH   Y_R = WH + MD   G = D^2
//
// M is twice the slope of the new line.
#pragma once

#include "field/ratio.h"

// X_Q - X_P, X_R - X_P, and twice the Y of Q and of -R. G, the `gap`, is (X_R - X_Q)^2.
enum { X_QP, X_RP, Y_Q, Y_R };

// One ladder, with its state in the lanes. G is in lanes 0 and 1, and M comes in lane 3.
XL_INLINE void lane_step(fe4 *state, fe4 *gap, fe4 *twice_slope) {
  fe4 left;
  fe4 right;
  fe4 first; // (A, B, L, H)
  fe4_shuffle(&right, gap, state, LANES(0, 1, 4 + Y_R, 4 + Y_R));
  fe4_mul(&first, state, &right, EVERY_LANE(LANE_PRODUCT));
  fe4_carry(&first, &first);

  fe4 l;
  fe4 m; // in lane 3
  fe4_permute(&l, &first, EVERY_LANE(2));
  fe4_permute(&left, &first, LANES(1, 2, 3, 2));
  fe4_permute(&m, &first, LANES(1, 3, 0, 1));
  fe4_combine(&right, &m, EVERY_LANE(1), &l, LANES(-1, 0, -1, -1));
  fe4_add(&m, &m, &right);
  fe4_sub(&m, &m, &first);
  fe4 second; // (B (B - L), LH, V, L (B - L))
  fe4_mul(&second, &left, &right, EVERY_LANE(LANE_PRODUCT));
  fe4_permute(&right, &second, EVERY_LANE(2));
  fe4_combine(&second, &second, EVERY_LANE(1), &right, LANES(1, 0, 0, 1));
  fe4_shuffle(&second, &second, &m, LANES(0, 1, 3, 7));
  fe4_carry(&second, &second); // (D, LH, W, M)

  fe4 third; // (DD, DD, WH, MD)
  fe4_permute(&right, &second, EVERY_LANE(0));
  fe4_shuffle(&left, &right, &second, LANES(0, 1, 6, 7));
  fe4_shuffle(&right, &right, &first, LANES(0, 1, 7, 3));
  fe4_mul(&third, &left, &right, EVERY_LANE(LANE_PRODUCT));
  fe4_permute(&right, &third, LANES(0, 0, 2, 2));
  fe4_combine(&third, &third, EVERY_LANE(1), &right, LANES(0, 0, 0, 1));
  fe4_carry(gap, &third);
  fe4_permute(&left, &second, LANES(1, 0, 3, 2));
  fe4_combine(&left, &left, EVERY_LANE(1), &second, LANES(0, 1, 0, 0));
  fe4_shuffle(state, &left, gap, LANES(0, 1, 6, 7));
  *twice_slope = second;
}

// A ladder in each lane.
XL_INLINE void bundled_step(fe4 c[4], fe4 *gap, fe4 *m) {
  fe4 b;
  fe4 l;
  fe4 h;
  fe4 v;
  fe4_times(&v, &c[X_QP], gap);
  fe4_times(&b, &c[X_RP], gap);
  fe4_times(&l, &c[Y_Q], &c[Y_R]);
  fe4_square(&h, &c[Y_R]);

  fe4 d;
  fe4 w;
  fe4_sub(&v, &v, &l);
  fe4_times(&v, &v, &h);
  fe4_sub(m, &b, &l);
  fe4_times(&d, &b, m);
  fe4_times(&w, &l, m);
  fe4_times(&c[X_QP], &l, &h);
  fe4_add(&d, &d, &v);
  fe4_add(&w, &w, &v);
  fe4_add(m, m, &b);
  fe4_sub(m, m, &h);
  fe4_carry(m, m);

  fe4_square(gap, &d);
  fe4_times(&c[Y_Q], &w, &h);
  fe4_times(&v, m, &d);
  fe4_add(&c[X_RP], &c[X_QP], &d);
  fe4_add(&c[Y_R], &c[Y_Q], &v);
}
