// What every field of odd characteristic builds from its basic operations.
#pragma once

#include "kernel/contract.h"

static const fe FE_ZERO = FIELD_ZERO;
static const fe FE_ONE = FIELD_ONE;

// fe_mul as a call, for code outside the inner loops: an inlined product is a lot of assembly.
XL_OUTLINE void fe_times(fe *r, const fe *a, const fe *b) { fe_mul(r, a, b); }

// Two independent products, r and s, which a kernel may run side by side. r is no operand of s.
#ifndef fe_mul_pair
XL_INLINE void fe_mul_pair(fe *r, const fe *a, const fe *b, fe *s, const fe *c, const fe *d) {
  fe_mul(r, a, b);
  fe_mul(s, c, d);
}

XL_INLINE void fe_sqr_pair(fe *r, const fe *a, fe *s, const fe *b) {
  fe_sqr(r, a);
  fe_sqr(s, b);
}

XL_INLINE void fe_sqr_and_mul(fe *r, const fe *a, fe *s, const fe *c, const fe *d) {
  fe_sqr(r, a);
  fe_mul(s, c, d);
}
#endif

XL_COMPACT void fe_copy_if(fe *r, const fe *a, xl_mask condition) {
  typedef uint64_t __attribute__((may_alias)) word;
  word *to = (word *)r;
  const word *from = (const word *)a;
  XL_UNROLL
  for (size_t i = 0; i < sizeof(fe) / sizeof(word); i++) {
    to[i] = xl_select(condition, from[i], to[i]);
  }
}

XL_INLINE void fe_negate(fe *r, const fe *a) { fe_sub(r, &FE_ZERO, a); }

#ifndef fe_negate_if
XL_COMPACT void fe_negate_if(fe *r, xl_mask condition) {
  fe negated;
  fe_negate(&negated, r);
  fe_copy_if(r, &negated, condition);
}
#endif

XL_OUTLINE xl_mask fe_equals(const fe *a, const fe *b) {
  fe difference;
  fe_sub(&difference, a, b);
  return fe_is_zero(&difference);
}

// Marks a function that is mostly lane operations, which a kernel may compile in its own way.
#ifndef LANE_FORMULA
#define LANE_FORMULA XL_OUTLINE
#endif

XL_INLINE void fe4_permute(fe4 *r, const fe4 *a, lanes from) { fe4_shuffle(r, a, a, from); }

// (a0 + a1, a0 - a1, a2 + a3, a2 - a3)
XL_INLINE void fe4_hadamard(fe4 *r, const fe4 *a) {
  fe4 neighbours;
  fe4_permute(&neighbours, a, LANES(1, 0, 3, 2));
  fe4_combine(r, &neighbours, EVERY_LANE(1), a, LANES(1, -1, 1, -1));
}

XL_INLINE void fe4_add(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_combine(r, a, EVERY_LANE(1), b, EVERY_LANE(1));
}

XL_INLINE void fe4_sub(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_combine(r, a, EVERY_LANE(1), b, EVERY_LANE(-1));
}

#ifndef fe4_lone_mul
#define fe4_lone_mul(r, a, b) fe4_mul(r, a, b, EVERY_LANE(LANE_PRODUCT))
#define fe4_lone_sqr(r, a) fe4_sqr(r, a, EVERY_LANE(LANE_SQUARE))
#endif

// For formulas that run four independent computations: operands are those of fe4_mul, and the
// result is carried.
LANE_FORMULA void fe4_times(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_lone_mul(r, a, b);
  fe4_carry(r, r);
}

LANE_FORMULA void fe4_square(fe4 *r, const fe4 *a) {
  fe4_lone_sqr(r, a);
  fe4_carry(r, r);
}

XL_COMPACT void fe4_sum_and_difference(fe4 *sum, fe4 *difference, const fe4 *a, const fe4 *b) {
  fe4 total;
  fe4_add(&total, a, b);
  fe4_sub(difference, a, b);
  *sum = total;
}

XL_OUTLINE void fe4_interleave_halves(fe4 r[4], const fe4 a[4]) {
  for (size_t i = 0; i < 2; i++) {
    fe4_shuffle(&r[2 * i], &a[i], &a[i + 2], LANES(0, 4, 1, 5));
    fe4_shuffle(&r[2 * i + 1], &a[i], &a[i + 2], LANES(2, 6, 3, 7));
  }
}

// Lane j of r[i] changes places with lane i of r[j].
XL_INLINE void fe4_transpose(fe4 r[4]) {
  fe4 mixed[4];
  fe4_interleave_halves(mixed, r);
  fe4_interleave_halves(r, mixed);
}
