// A curve of Yi et al. as y^2 = x^3 + a x + b, scaled so that a is 0 or -3 (1 + i)^2, with its two
// endomorphisms. The wire coordinate is that of the row's cubic, which may have an x^2 term.
#pragma once

#include "model/chain/weierstrass.h"
#include "model/weierstrass/co_z.h"

// No isogeny stands between the line and the points.
enum { ROUND_TRIP = 1 };

#define CUBIC_A2 FE_ZERO
#define CUBIC_A4 CHAIN_A
static const fe CUBIC_A6 = WEIERSTRASS_B;

// x = scale * wire + shift, which changes nothing if IS_WIRE_SHORT.
static const struct {
  fe scale;
  fe shift;
} WIRE = WIRE_ELEMENTS;

// Phi(x, y) = (phi_x (x + t / (x - e)), phi_y y (1 - t / (x - e)^2)): Velu's isogeny with kernel
// (e, 0). Where a is 0, so is t, and phi_y is 1. Psi(x, y) = (psi_x conj(x), psi_y conj(y)).
static const struct {
  fe phi_x;
  fe phi_y;
  fe e;
  fe t;
  fe psi_x;
  fe psi_y;
} MAPS = ENDOMORPHISM_ELEMENTS;

XL_LOCAL void line_to_cubic(ratio *r) {
  if (IS_WIRE_SHORT) {
    return;
  }
  fe shift;
  fe_times(&shift, &r->den, &WIRE.shift);
  fe_times(&r->num, &r->num, &WIRE.scale);
  fe_add(&r->num, &r->num, &shift);
}

XL_LOCAL void line_from_cubic(ratio *r) {
  if (IS_WIRE_SHORT) {
    return;
  }
  fe shift;
  fe_times(&shift, &r->den, &WIRE.shift);
  fe_sub(&r->num, &r->num, &shift);
  fe_carry(&r->num, &r->num);
  fe_times(&r->den, &r->den, &WIRE.scale);
}

// Finds a y above x. It refuses the twist, and also y = 0, which lies on both curves: a twist point
// of order 4 is still there after the cofactor of the curve is cleared.
XL_LOCAL xl_mask cubic_lift(fe *y, const ratio *x) {
  ratio square;
  fe t;
  fe_square(&square.den, &x->den);
  fe_times(&t, &square.den, &CHAIN_A);
  fe_square(&square.num, &x->num);
  fe_add(&square.num, &square.num, &t);
  fe_times(&square.num, &square.num, &x->num);
  fe_times(&square.den, &square.den, &x->den);
  fe_times(&t, &square.den, &CUBIC_A6);
  fe_add(&square.num, &square.num, &t);
  return fe_sqrt_ratio(y, &square.num, &square.den) & ~fe_is_zero(&square.num);
}

XL_LOCAL void point_from_cubic(point *r, const ratio *x, const fe *y) {
  fe_carry(&r->z, &x->den);
  fe_times(&r->x, &x->num, &r->z);
  fe_times(&r->y, y, &r->z);
  fe_times(&r->y, &r->y, &r->z);
  fe_times(&r->y, &r->y, &r->z);
}

// The identity becomes (1 : 0), never (0 : 0).
XL_LOCAL void x_from_point(ratio *r, const point *p) {
  fe_carry(&r->num, &p->x);
  fe_square(&r->den, &p->z);
  fe_copy_if(&r->num, &FE_ONE, fe_is_zero(&p->z));
}

// (3 X^2 + a Z^4) / 2, at magnitude 4.
XL_INLINE void tangent_slope(fe *r, const point *p) {
  fe t;
  if (HAS_ZERO_A) {
    fe_sqr(r, &p->x);
  } else {
    fe_sqr(&t, &p->z);
    fe_times_i(r, &t);
    fe_add(&t, &t, r);
    fe_carry(&t, &t);
    fe_add(r, &p->x, &t);
    fe_sub(&t, &p->x, &t);
    fe_mul(r, r, &t);
  }
  fe_halve(&t, r);
  fe_add(r, r, &t);
}

// Scaled so that Z3 = YZ: 3M + 4S where a is 0, and otherwise 4M + 4S.
XL_OUTLINE void point_double(point *r, unsigned times) {
  for (; times > 0; times--) {
    fe slope;
    fe yy;
    fe xyy;
    fe_sqr(&yy, &r->y);
    tangent_slope(&slope, r);
    fe_mul(&r->z, &r->z, &r->y);
    fe_mul(&xyy, &r->x, &yy);
    fe_sqr(&r->x, &slope);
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

// For a point of odd order.
XL_LOCAL void point_phi(point *r, const point *p) {
  *r = *p;
  if (!HAS_ZERO_A) {
    fe gap; // X - e Z^2
    fe t;   // t Z^4
    fe_square(&t, &p->z);
    fe_times(&gap, &t, &MAPS.e);
    fe_sub(&gap, &p->x, &gap);
    fe_square(&t, &t);
    fe_times(&t, &t, &MAPS.t);
    fe_times(&r->z, &r->z, &gap);
    fe_times(&r->x, &r->x, &gap);
    fe_add(&r->x, &r->x, &t);
    fe_times(&r->x, &r->x, &gap);
    fe_times(&r->y, &r->y, &gap);
    fe_square(&gap, &gap);
    fe_sub(&gap, &gap, &t);
    fe_times(&r->y, &r->y, &gap);
    fe_times(&r->y, &r->y, &MAPS.phi_y);
  }
  fe_times(&r->x, &r->x, &MAPS.phi_x);
}

XL_LOCAL void point_psi(point *r, const point *p) {
  fe_conjugate(&r->x, &p->x);
  fe_conjugate(&r->y, &p->y);
  fe_conjugate(&r->z, &p->z);
  fe_times(&r->x, &r->x, &MAPS.psi_x);
  fe_times(&r->y, &r->y, &MAPS.psi_y);
}
