// Maps between a cubic with full 2-torsion and a 2-isogenous Edwards curve. With the kernel point
// (e, 0) moved to the origin, the cubic is y^2 = s (s^2 + a s + b) for s = x - e. The quotient is
// v^2 = u (u^2 - 2a u + r^2) with r^2 = a^2 - 4b, which is Montgomery's form up to the scale r, and
// so an Edwards curve, with c^2 = 2a - 2r. After a descent, the cubic meant is the one at its end.
#pragma once

#include "model/line/descent.h"
#include "model/line/edwards_map.h"

enum { ROUND_TRIP = 2 << DESCENT_STEPS };

static_assert(DESCENT_STEPS == 0 || !HAS_ELLIGATOR, "cubic_from_point does not ascend");

static const struct {
  fe e;
  fe b;
  fe c;
  fe a_minus_r;
  fe a_plus_r;
  fe x_factor; // c^2 / 4
  fe y_factor; // -c r / 2
} MAP = MAP_ELEMENTS;

// x = e + c^2 / (4 X^2)
XL_LOCAL void x_from_coordinates(ratio *r, const fe c[4]) {
  fe shift;
  fe_times(&r->den, &c[LANE_X], &c[LANE_X]);
  fe_times(&r->num, &c[LANE_Z], &c[LANE_Z]);
  fe_times(&r->num, &r->num, &MAP.x_factor);
  fe_times(&shift, &r->den, &MAP.e);
  fe_add(&r->num, &r->num, &shift);
  ascend(r);
}

// y = -c r Y / (2 X (1 - Y^2))
XL_LOCAL void cubic_from_point(cubic_point *r, const point *p) {
  fe c[4];
  ratio x;
  fe z_squared;
  fe gap;
  fe4_unpack(c, &p->lanes);
  x_from_coordinates(&x, c);
  fe_times(&z_squared, &c[LANE_Z], &c[LANE_Z]);
  fe_times(&gap, &c[LANE_Y], &c[LANE_Y]);
  fe_sub(&gap, &z_squared, &gap);
  fe_times(&r->x, &x.num, &gap);
  fe_times(&r->z, &x.den, &gap);
  fe_times(&r->y, &c[LANE_X], &c[LANE_Y]);
  fe_times(&r->y, &r->y, &z_squared);
  fe_times(&r->y, &r->y, &MAP.y_factor);
}

// (X, Y) = (c y / (b - s^2), (s^2 + (a - r) s + b) / (s^2 + (a + r) s + b)), for odd order.
XL_OUTLINE void point_from_cubic(point *r, const ratio *cubic_x, const ratio *cubic_y) {
  ratio s = *cubic_x;
  ratio y = *cubic_y;
  fe t;
  descend(&s, &y);
  fe_times(&t, &s.den, &MAP.e);
  fe_sub(&s.num, &s.num, &t);

  ratio edwards_x;
  fe b_term;
  fe square;
  fe_times(&t, &s.den, &s.den);
  fe_times(&b_term, &t, &MAP.b);
  fe_times(&square, &s.num, &s.num);
  fe_times(&t, &t, &MAP.c);
  fe_times(&edwards_x.num, &t, &y.num);
  fe_sub(&t, &b_term, &square);
  fe_times(&edwards_x.den, &t, &y.den);

  ratio edwards_y;
  fe_add(&square, &square, &b_term);
  fe_times(&t, &s.num, &s.den);
  fe_times(&edwards_y.num, &t, &MAP.a_minus_r);
  fe_times(&edwards_y.den, &t, &MAP.a_plus_r);
  fe_add(&edwards_y.num, &edwards_y.num, &square);
  fe_add(&edwards_y.den, &edwards_y.den, &square);
  point_from_ratios(r, &edwards_x, &edwards_y);
}
