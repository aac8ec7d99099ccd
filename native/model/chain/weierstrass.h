// Doubling and differential addition on the x-line of y^2 = x^3 + a x + b: Brier and Joye (2002).
// Points have magnitude 2 at most.
#pragma once

#include "model/chain/line.h"
#include "model/line/cubic.h"

static const fe CHAIN_FOUR_B = CHAIN_FOUR_B_ELEMENT;

// (plus, minus) = u +- a v
XL_INLINE void spread_by_a(fe *plus, fe *minus, const fe *u, const fe *v) {
  *plus = *u;
  *minus = *u;
  if (!HAS_ZERO_A) {
    fe scaled;
    fe_times(&scaled, v, &CUBIC_A4);
    fe_add(plus, u, &scaled);
    fe_sub(minus, u, &scaled);
  }
}

// ((X^2 - a Z^2)^2 - 8b X Z^3 : 4 XZ (X^2 + a Z^2) + 4b Z^4)
XL_OUTLINE void x_double(ratio *r, const ratio *p) {
  fe xx;
  fe zz;
  fe twice_xz;
  fe plus;
  fe minus;
  fe b_zz;
  fe_sqr(&xx, &p->num);
  fe_sqr(&zz, &p->den);
  fe_mul(&twice_xz, &p->num, &p->den);
  fe_add(&twice_xz, &twice_xz, &twice_xz);
  fe_mul(&b_zz, &zz, &CHAIN_FOUR_B);
  spread_by_a(&plus, &minus, &xx, &zz);
  fe_sqr(&minus, &minus);
  fe_mul(&xx, &b_zz, &twice_xz);
  fe_add(&plus, &plus, &plus);
  fe_mul(&plus, &plus, &twice_xz);
  fe_mul(&zz, &zz, &b_zz);
  fe_sub(&r->num, &minus, &xx);
  fe_add(&r->den, &plus, &zz);
}

// x(p + q) + x(p - q) = (2 (x1 + x2)(x1 x2 + a) + 4b) / (x1 - x2)^2. Yi et al. print the formula
// for the product of the two, which fails on a difference with x = 0.
XL_OUTLINE void x_add(ratio *r, const ratio *p, const ratio *q, const fe *difference) {
  fe xz;
  fe zx;
  fe xx;
  fe zz;
  fe_mul(&xz, &p->num, &q->den);
  fe_mul(&zx, &p->den, &q->num);
  fe_mul(&xx, &p->num, &q->num);
  fe_mul(&zz, &p->den, &q->den);
  fe plus;
  fe t;
  spread_by_a(&plus, &t, &xx, &zz);
  fe_sub(&t, &xz, &zx);
  fe_sqr(&r->den, &t);
  fe_sqr(&zz, &zz);
  fe_add(&t, &xz, &zx);
  fe_add(&t, &t, &t);
  fe_mul(&plus, &plus, &t);
  fe_mul(&zz, &zz, &CHAIN_FOUR_B);
  fe_mul(&t, &r->den, difference);
  fe_add(&plus, &plus, &zz);
  fe_sub(&plus, &plus, &t);
  fe_carry(&r->num, &plus);
}
