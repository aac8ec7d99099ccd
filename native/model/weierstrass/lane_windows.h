// The lower digits of model/multiply/generator.h, which includes this, with a sum in each lane:
// lane i adds up digits i, i + 4, and so on. Sums of different digits are never equal or opposite,
// and without the top digit they do not wrap round n.
#pragma once

#include "model/multiply/window.h"

enum {
  LANE_ROUNDS = (BASE_WINDOWS - 1) / 4,
  LANE_ROWS = XL_COUNT(base_windows[0]),
};

static struct {
  fe4 x[LANE_ROWS];
  fe4 y[LANE_ROWS];
} lane_windows[LANE_ROUNDS];

static void build_lane_windows(void) {
  for (size_t round = 0; round < LANE_ROUNDS; round++) {
    for (size_t row = 0; row < LANE_ROWS; row++) {
      fe x[4];
      fe y[4];
      for (size_t lane = 0; lane < 4; lane++) {
        x[lane] = base_windows[4 * round + lane][row].x;
        y[lane] = base_windows[4 * round + lane][row].y;
      }
      fe4_pack(&lane_windows[round].x[row], x);
      fe4_pack(&lane_windows[round].y[row], y);
    }
  }
}

XL_OUTLINE void look_up_round(fe4 *x, fe4 *y, const window_digits *digits, unsigned round) {
  uint32_t rows[4];
  xl_mask is_subtracted[4];
  for (unsigned lane = 0; lane < 4; lane++) {
    rows[lane] = digit_row(&is_subtracted[lane], digits, 4 * round + lane, BASE_WINDOW_BITS);
  }
  fe4_look_up(x, lane_windows[round].x, LANE_ROWS, rows);
  fe4_look_up(y, lane_windows[round].y, LANE_ROWS, rows);
  fe4 negated;
  fe4_combine(&negated, y, EVERY_LANE(-1), y, EVERY_LANE(0));
  fe4_swap_lanes_if(y, &negated, is_subtracted);
}

typedef struct {
  fe4 x;
  fe4 y; // two terms
  fe4 z;
} four_points;

// add_distinct on four points. The affine ones are spoilt.
XL_INLINE void add_to_lanes(four_points *p, fe4 *x, fe4 *y) {
  fe4 t;
  fe4 *const h = x;
  fe4 *const r = y;
  fe4_square(&t, &p->z);
  fe4_times(r, y, &p->z);
  fe4_times(h, x, &t);
  fe4_times(r, r, &t);
  fe4_sub(h, h, &p->x);
  fe4_sub(r, r, &p->y);
  fe4_carry(r, r);

  fe4 u;
  fe4_square(&t, h);
  fe4_times(&p->z, &p->z, h);
  fe4_times(&u, &p->x, &t);
  fe4_times(&t, &t, h);
  fe4_square(&p->x, r);
  fe4_times(&p->y, &p->y, &t);
  fe4_add(&t, &t, &u);
  fe4_add(&t, &t, &u);
  fe4_sub(&p->x, &p->x, &t);
  fe4_carry_fully(&p->x, &p->x);
  fe4_sub(&u, &u, &p->x);
  fe4_times(&u, &u, r);
  fe4_sub(&p->y, &u, &p->y);
}

// Returns how many of the lowest digits it has added up.
XL_INLINE unsigned start_windows(point *r, const window_digits *digits) {
  static xl_once_flag once;
  static const fe4 ONES = WEIERSTRASS_ONES;
  xl_once(&once, build_lane_windows);
  four_points sums;
  look_up_round(&sums.x, &sums.y, digits, 0);
  sums.z = ONES;
  for (unsigned round = 1; round < LANE_ROUNDS; round++) {
    fe4 x;
    fe4 y;
    look_up_round(&x, &y, digits, round);
    add_to_lanes(&sums, &x, &y);
  }

  fe x[4];
  fe y[4];
  fe z[4];
  fe4_unpack(x, &sums.x);
  fe4_unpack(y, &sums.y);
  fe4_unpack(z, &sums.z);
  *r = (point){x[0], y[0], z[0]};
  for (int lane = 1; lane < 4; lane++) {
    addend other;
    addend_from_point(&other, &(point){x[lane], y[lane], z[lane]});
    point_add_distinct(r, &other);
  }
  return 4 * LANE_ROUNDS;
}
