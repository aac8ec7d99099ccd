// Maps between a Montgomery cubic and its birational Edwards curve, with c^2 = -(A + 2):
// Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards curves", Theorem 3.2.
#pragma once

#include "model/line/edwards_map.h"

enum { ROUND_TRIP = 1 };

static const struct {
  fe c;
} MAP = MAP_ELEMENTS;

// x = (1 + Y) / (1 - Y)
XL_LOCAL void x_from_coordinates(ratio *r, const fe c[4]) {
  fe_add(&r->num, &c[LANE_Z], &c[LANE_Y]);
  fe_sub(&r->den, &c[LANE_Z], &c[LANE_Y]);
}

// y = c x / X
XL_LOCAL void cubic_from_point(cubic_point *r, const point *p) {
  fe c[4];
  ratio x;
  fe4_unpack(c, &p->lanes);
  x_from_coordinates(&x, c);
  fe_times(&r->x, &x.num, &c[LANE_X]);
  fe_times(&r->y, &x.num, &c[LANE_Z]);
  fe_times(&r->y, &r->y, &MAP.c);
  fe_times(&r->z, &x.den, &c[LANE_X]);
}

// (X, Y) = (c x / y, (x - 1) / (x + 1))
XL_OUTLINE void point_from_cubic(point *r, const ratio *x, const ratio *y) {
  ratio edwards_x;
  ratio edwards_y;
  fe_times(&edwards_x.num, &x->num, &MAP.c);
  fe_times(&edwards_x.num, &edwards_x.num, &y->den);
  fe_times(&edwards_x.den, &x->den, &y->num);
  fe_sub(&edwards_y.num, &x->num, &x->den);
  fe_add(&edwards_y.den, &x->num, &x->den);
  point_from_ratios(r, &edwards_x, &edwards_y);
}
