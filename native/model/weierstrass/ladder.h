// Multiplication by the ladder of ladder_step.h, for a kernel with four lanes. It needs only the x
// and y^2 of a point, and gives a multiple whose Z is still to be multiplied by y.
#pragma once

#include "model/weierstrass/ladder_step.h"
#include "model/weierstrass/minus_three.h"

// The ladder runs on 3n plus the lower of k and n - k. That has a fixed length, and each of its
// leading parts lies strictly between multiples of n, so for 0 < k < n no point is the identity.
// Returns true for n - k.
XL_LOCAL xl_mask pad_scalar(xl_int *r, const xl_int *k) {
  static const xl_int PADDING = LADDER_PADDING;
  xl_mod_lower(r, k, &ORDER);
  const xl_mask is_negated = xl_int_is_less(r, k);
  xl_int_add(r, r, &PADDING);
  return is_negated;
}

// Q and R change places where a bit differs from the one above it.
XL_INLINE xl_mask swaps_before(const xl_int *k, unsigned bit) {
  return xl_mask_from_bit(xl_int_bit(k, bit) ^ xl_int_bit(k, bit + 1));
}

// After a bit that is clear, the lower point is R.
XL_INLINE xl_mask swaps_at_end(const xl_int *k) { return ~xl_mask_from_bit(k->word[0]); }

// (Q, R) = (P, 2P), at magnitude 4.
XL_OUTLINE void start_state(fe c[4], const unsigned_point *base) {
  entry p;
  fe slope;
  tangent_above(&p, &slope, base);
  c[X_QP] = FE_ZERO;
  fe_times(&c[X_RP], &slope, &slope);
  for (int i = 0; i < 3; i++) {
    fe_sub(&c[X_RP], &c[X_RP], &p.x);
  }
  fe_add(&c[Y_Q], &p.y, &p.y);
  fe_times(&c[Y_R], &slope, &c[X_RP]);
  fe_add(&c[Y_R], &c[Y_R], &p.y);
  fe_add(&c[Y_R], &c[Y_R], &c[Y_R]);
}

// Q, from a state and its M, all of magnitude 1. The line gives a Z^4, and the Y of P gives y Z^3.
// Neither is ever 0, unlike the X of P, or the gap when Q is -R.
XL_OUTLINE void recover_point(point *r, const fe c[4], const fe *twice_slope) {
  fe slope;
  fe t;
  fe twice_y; // of P
  fe_halve(&slope, twice_slope);
  fe_times(&t, twice_slope, &c[X_QP]);
  fe_sub(&twice_y, &c[Y_Q], &t);
  fe thrice_x; // of P
  fe_times(&thrice_x, &slope, &slope);
  fe_sub(&thrice_x, &thrice_x, &c[X_QP]);
  fe_sub(&thrice_x, &thrice_x, &c[X_RP]);

  // 9 Z^4 = (3 X_P)^2 - 3 (X_QP X_RP + 2 Y_P slope)
  fe_times(&t, &c[X_QP], &c[X_RP]);
  fe_times(&slope, &slope, &twice_y);
  fe_add(&t, &t, &slope);
  fe_scale(&t, &t, 3);
  fe_times(&r->z, &thrice_x, &thrice_x);
  fe_sub(&r->z, &r->z, &t);

  // Z times 36 Y_P is 4y times that. The point takes a factor 6, and then 6 Y_P.
  entry q;
  fe_scale(&r->z, &r->z, 4);
  fe_scale(&t, &c[X_QP], 3);
  fe_add(&q.x, &t, &thrice_x);
  fe_scale(&q.x, &q.x, 12);
  fe_scale(&q.y, &c[Y_Q], 108);
  fe_scale(&t, &twice_y, 3);
  rescale(&q, 1, &t);
  r->x = q.x;
  r->y = q.y;
}

// [k]P for 0 < k < n.
LANE_FORMULA void ladder(point *r, const unsigned_point *base, const xl_int *k) {
  xl_int padded;
  const xl_mask is_negated = pad_scalar(&padded, k);
  fe c[4];
  fe4 packed; // what calls see, so that the state can stay in registers
  start_state(c, base);
  fe4_pack(&packed, c);
  fe4 state = packed;
  fe4_permute(&packed, &state, EVERY_LANE(X_RP));
  fe4_times(&packed, &packed, &packed);
  fe4 gap = packed;
  fe4 twice_slope;

  for (unsigned i = LADDER_BITS - 1; i-- > 0;) {
    fe4_swap_neighbours_if(&state, swaps_before(&padded, i));
    lane_step(&state, &gap, &twice_slope);
  }
  fe4_swap_neighbours_if(&state, swaps_at_end(&padded));
  packed = state;
  fe4_unpack(c, &packed);
  fe twice_slopes[4];
  packed = twice_slope;
  fe4_unpack(twice_slopes, &packed);
  recover_point(r, c, &twice_slopes[3]);
  point_negate_if(r, is_negated);
}

XL_INLINE void swap_points_if(fe4 state[4], const xl_mask conditions[4]) {
  fe4_swap_lanes_if(&state[X_QP], &state[X_RP], conditions);
  fe4_swap_lanes_if(&state[Y_Q], &state[Y_R], conditions);
}

// Four ladders at once.
XL_OUTLINE void bundled_ladders(point r[4], const unsigned_point bases[4], const xl_int k[4]) {
  xl_int padded[4];
  xl_mask is_negated[4];
  fe4 state[4];
  fe c[4];
  for (int lane = 0; lane < 4; lane++) {
    is_negated[lane] = pad_scalar(&padded[lane], &k[lane]);
    start_state(c, &bases[lane]);
    fe4_pack(&state[lane], c);
  }
  fe4_transpose(state);
  fe4 gap;
  fe4 twice_slope;
  fe4_square(&gap, &state[X_RP]);

  xl_mask swaps[4];
  for (unsigned i = LADDER_BITS - 1; i-- > 0;) {
    for (int lane = 0; lane < 4; lane++) {
      swaps[lane] = swaps_before(&padded[lane], i);
    }
    swap_points_if(state, swaps);
    bundled_step(state, &gap, &twice_slope);
  }
  for (int lane = 0; lane < 4; lane++) {
    swaps[lane] = swaps_at_end(&padded[lane]);
  }
  swap_points_if(state, swaps);
  fe4_transpose(state);
  fe twice_slopes[4];
  fe4_unpack(twice_slopes, &twice_slope);
  for (int lane = 0; lane < 4; lane++) {
    fe4_unpack(c, &state[lane]);
    recover_point(&r[lane], c, &twice_slopes[lane]);
    point_negate_if(&r[lane], is_negated[lane]);
  }
}

static void ladders(point *r, const unsigned_point *bases, const xl_int *k, size_t count) {
  size_t done = 0;
  for (; done + 4 <= count; done += 4) {
    bundled_ladders(&r[done], &bases[done], &k[done]);
  }
  for (; done < count; done++) {
    ladder(&r[done], &bases[done], &k[done]);
  }
}

static void multiply_x(ratio *r, const unsigned_point *bases, const xl_int *k, size_t count) {
  point multiples[XL_GROUP_BATCH];
  ladders(multiples, bases, k, count);
  for (size_t i = 0; i < count; i++) {
    x_beside_factor(&r[i], &multiples[i], &bases[i].y_squared);
  }
}
