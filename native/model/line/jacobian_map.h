// The maps of edwards_map.h for a cubic of prime order, which has no Edwards curve. Its points are
// its own, in Jacobian coordinates.
#pragma once

#include "model/weierstrass/jacobian.h"

enum { ROUND_TRIP = 1 };

// Z is the product of the two denominators.
XL_OUTLINE void point_from_cubic(point *r, const ratio *x, const ratio *y) {
  fe_times(&r->z, &x->den, &y->den);
  fe_times(&r->x, &x->num, &y->den);
  fe_times(&r->x, &r->x, &r->z);
  fe_times(&r->y, &y->num, &x->den);
  fe_times(&r->y, &r->y, &r->z);
  fe_times(&r->y, &r->y, &r->z);
}

// The identity becomes (1 : 0), never (0 : 0).
XL_LOCAL void x_from_point(ratio *r, const point *p) {
  fe_carry(&r->num, &p->x);
  fe_square(&r->den, &p->z);
  fe_copy_if(&r->num, &FE_ONE, fe_is_zero(&p->z));
}
