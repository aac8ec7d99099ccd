// GF(p^2) as two elements of GF(p). The generated assembly, or portable.h, adds to the prime's
// kernel:
//
//   fp_negate(r, a)
//   fp_dot(r, a, b, c, d)        ab + cd, with the magnitudes of fp_mul. Assembly reduces it once.
//   fp_add_as_factor(r, a, b)    a sum that is good only as an operand of a product
#pragma once

#include "kernel/quadratic/contract.h"

typedef struct {
  fp re;
  fp im;
} fp2;

XL_INLINE void fp2_from_parts(fp2 *r, const fp *re, const fp *im) {
  fp_carry(&r->re, re);
  fp_carry(&r->im, im);
}

XL_INLINE void fp2_parts(fp *re, fp *im, const fp2 *a) {
  fp_carry(re, &a->re);
  fp_carry(im, &a->im);
}

XL_INLINE void fp2_copy(fp2 *r, const fp2 *a) { *r = *a; }

XL_INLINE void fp2_add(fp2 *r, const fp2 *a, const fp2 *b) {
  fp_add(&r->re, &a->re, &b->re);
  fp_add(&r->im, &a->im, &b->im);
}

XL_INLINE void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b) {
  fp_sub(&r->re, &a->re, &b->re);
  fp_sub(&r->im, &a->im, &b->im);
}

XL_INLINE void fp2_halve(fp2 *r, const fp2 *a) {
  fp_halve(&r->re, &a->re);
  fp_halve(&r->im, &a->im);
}

XL_INLINE void fp2_carry(fp2 *r, const fp2 *a) { fp2_from_parts(r, &a->re, &a->im); }

XL_INLINE xl_mask fp2_is_zero(const fp2 *a) { return fp_is_zero(&a->re) & fp_is_zero(&a->im); }

XL_INLINE void fp2_conjugate(fp2 *r, const fp2 *a) {
  r->re = a->re;
  fp_negate(&r->im, &a->im);
}

XL_INLINE void fp2_times_i(fp2 *r, const fp2 *a) {
  fp2 conjugate;
  fp2_conjugate(&conjugate, a);
  *r = (fp2){conjugate.im, conjugate.re};
}

// At two words, Karatsuba's carries cost more than the product that it saves.
XL_INLINE void fp2_mul(fp2 *r, const fp2 *a, const fp2 *b) {
  fp negated;
  fp im;
  fp_negate(&negated, &b->im);
  fp_dot(&im, &a->re, &b->im, &a->im, &b->re);
  fp_dot(&r->re, &a->re, &b->re, &a->im, &negated);
  r->im = im;
}

XL_INLINE void fp2_mul_real(fp2 *r, const fp2 *a, const fp2 *real) {
  const fp factor = real->re;
  fp_mul(&r->re, &a->re, &factor);
  fp_mul(&r->im, &a->im, &factor);
}

// (re + im)(re - im) + (2 re im) i
XL_INLINE void fp2_sqr(fp2 *r, const fp2 *a) {
  fp sum;
  fp difference;
  fp twice;
  fp_add_as_factor(&twice, &a->re, &a->re);
  fp_add_as_factor(&sum, &a->re, &a->im);
  fp_sub(&difference, &a->re, &a->im);
  fp_carry(&difference, &difference);
  fp_mul(&r->im, &twice, &a->im);
  fp_mul(&r->re, &sum, &difference);
}
