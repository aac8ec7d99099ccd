// y^2 = x^3 - 3x + b, with the formulas of Bos, Costello, Longa and Naehrig.
#pragma once

#include "model/weierstrass/co_z.h"

static const fe CURVE_B = WEIERSTRASS_B;

// x^3 - 3x + b, at magnitude 2.
XL_LOCAL void cubic_value(fe *r, const fe *x) {
  fe_times(r, x, x);
  for (int i = 0; i < 3; i++) {
    fe_sub(r, r, &FE_ONE);
  }
  fe_times(r, r, x);
  fe_add(r, r, &CURVE_B);
}

// What a point and its negative have in common.
typedef struct {
  fe x;
  fe y_squared;
} unsigned_point;

// The x of a point whose Z lacks a factor, of which the square is known.
XL_LOCAL void x_beside_factor(ratio *r, const point *p, const fe *factor_squared) {
  r->num = p->x;
  fe_times(&r->den, &p->z, &p->z);
  fe_times(&r->den, &r->den, factor_squared);
}

// The point with Z = y, where it depends only on y^2, and the slope there at magnitude 3.
XL_LOCAL void tangent_above(entry *p, fe *slope, const unsigned_point *base) {
  fe_mul_pair(&p->x, &base->x, &base->y_squared, &p->y, &base->y_squared, &base->y_squared);
  fe_times(slope, &base->x, &base->x);
  fe_sub(slope, slope, &FE_ONE);
  fe_carry(slope, slope);
  three_halves(slope, slope);
}

// Algorithm 10: dbl-2001-b scaled so that Z3 = YZ, 4M + 4S.
XL_OUTLINE void point_double(point *r, unsigned times) {
  for (; times > 0; times--) {
    fe z_squared;
    fe y_squared;
    fe slope;
    fe t;
    fe beta;
    fe_sqr_pair(&z_squared, &r->z, &y_squared, &r->y);
    fe_add(&t, &r->x, &z_squared);
    fe_sub(&slope, &r->x, &z_squared);
    fe_mul_pair(&slope, &slope, &t, &beta, &r->x, &y_squared);
    three_halves(&slope, &slope);
    fe_sqr_pair(&y_squared, &y_squared, &r->x, &slope);
    fe_add(&t, &beta, &beta);
    fe_sub(&r->x, &r->x, &t);
    fe_sub(&beta, &beta, &r->x);
    fe_mul_pair(&r->z, &r->z, &r->y, &r->y, &slope, &beta);
    fe_sub(&r->y, &r->y, &y_squared);
  }
}

// Algorithms 18 and 19. Addition and doubling have the same shape, so a mask picks the operands of
// each product, and the cost is that of add_distinct.
XL_OUTLINE void add_complete(point *p, const entry *xy, const addend *projective) {
  chord c;
  chord_between(&c, p, xy, projective);
  const xl_mask is_doubling = fe_is_zero(&c.h) & fe_is_zero(&c.r);

  point sum;
  fe v = c.h;
  fe v_squared;
  fe_copy_if(&v, &p->y, is_doubling);
  fe_sqr(&v_squared, &v);
  fe_mul(&sum.z, &p->z, &v);
  if (projective != nullptr) {
    v = projective->z;
    fe_copy_if(&v, &FE_ONE, is_doubling);
    fe_times(&sum.z, &sum.z, &v);
  }
  fe_copy_if(&c.u, &p->x, is_doubling);
  fe_mul(&c.u, &c.u, &v_squared);

  // h^3, or (X + Z^2)(X - Z^2)
  fe cubic = v_squared;
  fe t;
  fe_add(&t, &p->x, &c.z_squared);
  fe_copy_if(&c.h, &t, is_doubling);
  fe_sub(&t, &p->x, &c.z_squared);
  fe_copy_if(&cubic, &t, is_doubling);
  fe_mul(&cubic, &cubic, &c.h);
  three_halves(&t, &cubic);
  fe_copy_if(&c.r, &t, is_doubling);

  fe_sqr(&sum.x, &c.r);
  t = cubic;
  fe_copy_if(&t, &FE_ZERO, is_doubling);
  fe_add(&t, &t, &c.u);
  fe_add(&t, &t, &c.u);
  fe_sub(&sum.x, &sum.x, &t);
  fe_carry(&sum.x, &sum.x);

  fe_copy_if(&c.s, &v_squared, is_doubling);
  fe_copy_if(&cubic, &v_squared, is_doubling);
  fe_mul(&c.s, &c.s, &cubic);
  fe_sub(&c.u, &c.u, &sum.x);
  fe_mul(&sum.y, &c.r, &c.u);
  fe_sub(&sum.y, &sum.y, &c.s);

  const point other = {xy->x, xy->y, projective != nullptr ? projective->z : FE_ONE};
  point_copy_if(&sum, &other, fe_is_zero(&p->z));
  if (projective != nullptr) {
    point_copy_if(&sum, p, fe_is_zero(&other.z));
  }
  *p = sum;
}
