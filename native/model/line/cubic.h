// The curve above a line, y^2 = x^3 + a2 x^2 + a4 x + a6.
#pragma once

#include "field/ratio.h"

static const fe CUBIC_A2 = CUBIC_A2_ELEMENT;
static const fe CUBIC_A4 = CUBIC_A4_ELEMENT;
static const fe CUBIC_A6 = CUBIC_A6_ELEMENT;

// (x / z, y / z)
typedef struct {
  fe x;
  fe y;
  fe z;
} cubic_point;

// n^2 + a n d + b d^2 for x = n / d, at magnitude 2.
XL_OUTLINE void quadratic_form(fe *r, const ratio *x, const fe *a, const fe *b) {
  fe first;
  fe second;
  fe_times(&first, &x->den, a);
  fe_add(&first, &first, &x->num);
  fe_times(&first, &first, &x->num);
  fe_times(&second, &x->den, &x->den);
  fe_times(&second, &second, b);
  fe_add(r, &first, &second);
}

// Finds a y above x, whose denominator is 1, or returns false if x belongs to the twist.
XL_LOCAL xl_mask cubic_lift(ratio *y, const ratio *x) {
  ratio square;
  quadratic_form(&square.num, x, &CUBIC_A2, &CUBIC_A4);
  fe_times(&square.num, &square.num, &x->num);
  fe_times(&square.den, &x->den, &x->den);
  fe_times(&square.den, &square.den, &x->den);
  fe constant_term;
  fe_times(&constant_term, &square.den, &CUBIC_A6);
  fe_add(&square.num, &square.num, &constant_term);
  y->den = FE_ONE;
  return fe_sqrt_ratio(&y->num, &square.num, &square.den);
}

// The x of p + (x, y) by the chord rule, for points with different x.
XL_LOCAL void cubic_add_x(ratio *r, const cubic_point *p, const fe *x, const fe *y) {
  ratio slope;
  fe scaled_x;
  fe_times(&slope.num, y, &p->z);
  fe_sub(&slope.num, &p->y, &slope.num);
  fe_times(&scaled_x, x, &p->z);
  fe_sub(&slope.den, &p->x, &scaled_x);
  fe_times(&slope.num, &slope.num, &slope.num);
  fe_times(&slope.den, &slope.den, &slope.den);

  // slope^2 - (a2 + x1 + x2)
  fe others;
  fe_times(&others, &CUBIC_A2, &p->z);
  fe_add(&others, &others, &scaled_x);
  fe_add(&others, &others, &p->x);
  fe_times(&others, &others, &slope.den);
  fe_times(&r->num, &slope.num, &p->z);
  fe_sub(&r->num, &r->num, &others);
  fe_times(&r->den, &slope.den, &p->z);
}
