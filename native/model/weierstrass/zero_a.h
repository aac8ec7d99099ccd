// y^2 = x^3 + b in Jacobian coordinates.
#pragma once

#include "model/weierstrass/co_z.h"

// Scaled so that Z3 = YZ: 3M + 4S. X is squared first, while the last Y is still on its way.
XL_OUTLINE void point_double(point *r, unsigned times) {
  for (; times > 0; times--) {
    fe slope;
    fe yy;
    fe xyy;
    fe_sqr(&slope, &r->x);
    fe_sqr(&yy, &r->y);
    three_halves(&slope, &slope);
    fe_mul(&xyy, &r->x, &yy);
    fe_sqr(&r->x, &slope);
    fe_mul(&r->z, &r->z, &r->y);
    fe_sqr(&yy, &yy);
    fe_sub(&r->x, &r->x, &xyy);
    fe_sub(&r->x, &r->x, &xyy);
    fe_sub(&xyy, &xyy, &r->x);
    fe_mul(&r->y, &slope, &xyy);
    fe_sub(&r->y, &r->y, &yy);
  }
}

// Computes the chord and the tangent, and keeps the one that applies. Equal points make the chord
// (0, 0, 0), whereas opposite points leave X nonzero.
XL_OUTLINE void add_complete(point *p, const entry *xy, const addend *projective) {
  const point other = {xy->x, xy->y, projective != nullptr ? projective->z : FE_ONE};
  point sum = *p;
  point twice = *p;
  add_distinct(&sum, xy, projective);
  point_double(&twice, 1);
  point_copy_if(&sum, &twice, fe_is_zero(&sum.x) & fe_is_zero(&sum.z));
  point_copy_if(&sum, &other, fe_is_zero(&p->z));
  point_copy_if(&sum, p, fe_is_zero(&other.z));
  *p = sum;
}
