// Doubling and differential addition on the x-line of y^2 = x^3 + A x^2 + x, for an A of any size:
// Montgomery (1987). Points have magnitude 2 at most.
#pragma once

#include "model/chain/line.h"

static const fe A_PLUS_TWO_QUARTERED = CHAIN_A24_ELEMENT;

// The wire coordinate is the cubic's x.
XL_INLINE void line_from_cubic([[maybe_unused]] ratio *r) {}
XL_INLINE void line_to_cubic([[maybe_unused]] ratio *r) {}

// 3M + 2S
XL_OUTLINE void x_double(ratio *r, const ratio *p) {
  fe sum;
  fe difference;
  fe gap;
  fe_add(&sum, &p->num, &p->den);
  fe_sub(&difference, &p->num, &p->den);
  fe_sqr(&sum, &sum);
  fe_sqr(&difference, &difference);
  fe_sub(&gap, &sum, &difference);
  fe_mul(&r->den, &gap, &A_PLUS_TWO_QUARTERED);
  fe_mul(&r->num, &sum, &difference);
  fe_add(&r->den, &r->den, &difference);
  fe_mul(&r->den, &r->den, &gap);
}

// 3M + 2S. A difference with x = 0 gives Z = 0.
XL_OUTLINE void x_add(ratio *r, const ratio *p, const ratio *q, const fe *difference) {
  fe first;
  fe second;
  fe t;
  fe_sub(&first, &p->num, &p->den);
  fe_add(&t, &q->num, &q->den);
  fe_mul(&first, &first, &t);
  fe_add(&second, &p->num, &p->den);
  fe_sub(&t, &q->num, &q->den);
  fe_mul(&second, &second, &t);
  fe_sub(&t, &first, &second);
  fe_add(&first, &first, &second);
  fe_sqr(&t, &t);
  fe_sqr(&r->num, &first);
  fe_mul(&r->den, &t, difference);
}
