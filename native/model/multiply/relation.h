// Tests [a]G + [b]K + R = 0 for public values with half the doublings. With b = num / den, the sum
// times den has two short scalars, and G's splits over two tables. All points have order n, so the
// factor changes no answer.
#pragma once

#include "integer/half_size.h"
#include "model/multiply/interleave.h"

enum { HALF_ORDER_BITS = (ORDER_BITS + 1) / 2 };

static entry upper_multiples[GENERATOR_ENTRIES];

static void build_upper_multiples(void) { build_fixed_multiples(upper_multiples, HALF_ORDER_BITS); }

// r is the identity exactly when [a]G + [b]key + commitment is.
XL_LOCAL void scaled_sum_vartime(point *r, const xl_int *a, const point *key, const xl_int *b,
                                 const point *commitment) {
  static xl_once_flag once;
  xl_once(&once, build_upper_multiples);
  xl_fraction fraction;
  xl_half_size_vartime(&fraction, b, &ORDER);

  term terms[2];
  point signed_key = *key;
  point_negate_if(&signed_key, xl_mask_from_bit(fraction.is_negative));
  term_init_vartime(&terms[0], &signed_key, &fraction.num, nullptr);
  term_init_vartime(&terms[1], commitment, &fraction.den, nullptr);

  xl_int lower;
  xl_int upper;
  xl_mod_mul(&lower, a, &fraction.den, &ORDER);
  xl_int_shift_right(&upper, &lower, HALF_ORDER_BITS);
  xl_int_truncate(&lower, HALF_ORDER_BITS);
  fixed_term halves[2];
  generator_term_init_vartime(&halves[0], &lower);
  halves[1].multiples = upper_multiples;
  xl_recode_wnaf_vartime(&halves[1].scalar, &upper, GENERATOR_WIDTH);
  interleave_vartime(r, halves, 2, terms, 2, nullptr);
}
