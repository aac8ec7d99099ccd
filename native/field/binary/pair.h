// Two products that do not depend on each other. A kernel with two lanes does them at once, and
// the others do one after the other. So `r` must not alias an operand of `s`; all else may alias.
//
//   fe_mul_pair          r = ab        s = cd
//   fe_mul_pair_add_sqr  r = ab + e^2  s = cd
//   fe_sqr_pair          r = a^2       s = c^2
//   fe_mul_add_mul       r = ab + cd
#pragma once

#include "field/binary/field.h"

#if BLOCK_LANES == 2

XL_INLINE fe_lanes fe_in_both_lanes(const fe *first, const fe *second) {
  fe_lanes r;
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r.block[i] = in_both_lanes(first->block[i], second->block[i]);
  }
  return r;
}

XL_INLINE void wide_add_product_pair(wide *r, const fe *a, const fe *b, const fe *c, const fe *d) {
  const fe_lanes left = fe_in_both_lanes(a, c);
  const fe_lanes right = fe_in_both_lanes(b, d);
  wide_add_products(r, &left, &right);
}

XL_INLINE void wide_add_square_pair(wide *r, const fe *a, const fe *c) {
  const fe_lanes operands = fe_in_both_lanes(a, c);
  wide_add_squares(r, &operands);
}

XL_INLINE void wide_reduce_pair(fe *r, fe *s, wide *a) {
  fe_lanes reduced;
  wide_reduce_lanes(&reduced, a);
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r->block[i] = first_lane(reduced.block[i]);
    s->block[i] = second_lane(reduced.block[i]);
  }
}

FE_PRODUCT void fe_mul_pair(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d) {
  wide products = {};
  wide_add_product_pair(&products, a, b, c, d);
  wide_reduce_pair(r, s, &products);
}

FE_PRODUCT void fe_mul_pair_add_sqr(fe *r, const fe *a, const fe *b, const fe *e, fe *s,
                                    const fe *c, const fe *d) {
  wide sums = {};
  wide_add_product_pair(&sums, a, b, c, d);
  wide_add_square_pair(&sums, e, &FE_ZERO);
  wide_reduce_pair(r, s, &sums);
}

XL_INLINE void fe_sqr_pair(fe *r, const fe *a, fe *s, const fe *c) {
  wide squares = {};
  wide_add_square_pair(&squares, a, c);
  wide_reduce_pair(r, s, &squares);
}

XL_INLINE void fe_mul_add_mul(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
  fe first;
  fe second;
  fe_mul_pair(&first, a, b, &second, c, d);
  fe_add(r, &first, &second);
}

#else

XL_INLINE void fe_mul_pair(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d) {
  fe_mul(r, a, b);
  fe_mul(s, c, d);
}

XL_INLINE void fe_mul_pair_add_sqr(fe *r, const fe *a, const fe *b, const fe *e, fe *s, const fe *c,
                                   const fe *d) {
  fe_mul_add_sqr(r, a, b, e);
  fe_mul(s, c, d);
}

XL_INLINE void fe_sqr_pair(fe *r, const fe *a, fe *s, const fe *c) {
  fe_sqr(r, a);
  fe_sqr(s, c);
}

// The products share one reduction.
FE_PRODUCT void fe_mul_add_mul(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
  wide sum = {};
  wide_add_product(&sum, a, b);
  wide_add_product(&sum, c, d);
  wide_reduce(r, &sum);
}

#endif
