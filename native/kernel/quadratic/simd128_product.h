// The product of simd128.h's elements. As in kernel/simd128/columns.h, a column is summed exactly
// modulo 2^64 and roughly in doubles, but here a whole complex product is summed before its one
// reduction. No subnormal, infinity or NaN can arise.
#pragma once

#include "base/wipe.h"
#include "kernel/quadratic/simd128.h"

// Column k is rounded to a multiple of 2^grid[k]. Only a large fold makes that more than its width.
static const uint16_t COMPLEX_GRIDS[] = COMPLEX_COLUMN_GRIDS;

// The exact columns of up to three real products.
static volatile uint64_t (*const real_products)[COMPLEX_LIMBS] = (void *)xl_scratch;

// The folded columns of x * y modulo 2^64. Limb 1 times limb 1 or 2 weighs twice as much as its
// column.
XL_INLINE void wrapping_product(volatile uint64_t columns[3], const uint64_t x[3],
                                const uint64_t y[3]) {
  columns[0] = x[0] * y[0] + 2 * FP_FOLD * (x[1] * y[2] + x[2] * y[1]);
  columns[1] = x[0] * y[1] + x[1] * y[0] + FP_FOLD * (x[2] * y[2]);
  columns[2] = x[0] * y[2] + 2 * (x[1] * y[1]) + x[2] * y[0];
}

// One of the real products. With m = b.re (a.re + a.im):
//   a product has re = m - a.im (b.re + b.im) and im = m - a.re (b.re - b.im)
//   a square has re = (a.re + a.im)(a.re - a.im) and im = 2 a.re a.im
XL_INLINE void exact_product(int which, const fp2 *a, const fp2 *b, bool is_square) {
  uint64_t x[COMPLEX_LIMBS];
  uint64_t y[COMPLEX_LIMBS];
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    if (is_square) {
      const uint64_t re = word_at(&a->limb[k], 0);
      const uint64_t im = word_at(&a->limb[k], 1);
      x[k] = which == 0 ? re + im : re + re;
      y[k] = which == 0 ? re - im : im;
    } else if (which == 0) {
      x[k] = word_at(&a->limb[k], 0) + word_at(&a->limb[k], 1);
      y[k] = word_at(&b->limb[k], 0);
    } else if (which == 1) {
      x[k] = word_at(&a->limb[k], 1);
      y[k] = word_at(&b->limb[k], 0) + word_at(&b->limb[k], 1);
    } else {
      x[k] = word_at(&a->limb[k], 0);
      y[k] = word_at(&b->limb[k], 0) - word_at(&b->limb[k], 1);
    }
  }
  wrapping_product(real_products[which], x, y);
}

// load_words is no faster here.
XL_INLINE word_pair stored_column(int k, bool is_square) {
  const uint64_t first = real_products[0][k];
  if (is_square) {
    return (word_pair){first, real_products[1][k]};
  }
  return (word_pair){first, first} - (word_pair){real_products[1][k], real_products[2][k]};
}

// Column k in doubles, weight included: the sum of x.re * y, plus that of x.im * iy.
XL_INLINE double_pair rough_complex_column(int k, const double_pair x[COMPLEX_LIMBS],
                                           const double_pair y[COMPLEX_LIMBS], double_pair wrap,
                                           word_pair real_sign, bool is_square) {
  double_pair by_re = {};
  double_pair by_im = {};
  XL_UNROLL
  for (int i = 0; i < COMPLEX_LIMBS; i++) {
    const int j = (k + COMPLEX_LIMBS - i) % COMPLEX_LIMBS;
    if (is_square && i > j) {
      continue;
    }
    double_pair factor = i > k ? y[j] * wrap : y[j];
    factor = is_square && i < j ? factor + factor : factor;
    const word_pair im = (word_pair)__builtin_shufflevector(x[i], x[i], 1, 1) ^ real_sign;
    const double_pair re_term = __builtin_shufflevector(x[i], x[i], 0, 0) * factor;
    const double_pair im_term = (double_pair)im * __builtin_shufflevector(factor, factor, 1, 0);
    by_re = i == 0 ? re_term : by_re + re_term;
    by_im = i == 0 ? im_term : by_im + im_term;
  }
  return doubles_pinned(by_re + by_im);
}

// What each exact column gains: the quotient of the column below, less its own. A quotient allows
// for what will enter its column, so only the remainders have to fit a word.
XL_INLINE void find_transfers(word_pair transfers[COMPLEX_LIMBS],
                              const double_pair rough[COMPLEX_LIMBS], double_pair wrap) {
  const double_pair entering[COMPLEX_LIMBS] = {rough[2] * wrap, rough[0], rough[1]};
  word_pair taken[COMPLEX_LIMBS];
  word_pair passed[COMPLEX_LIMBS];
  XL_UNROLL
  for (int k = COMPLEX_LIMBS - 1; k >= 0; k--) {
    const word_pair rounder = COMPLEX.rounder[k];
    const word_pair rounded = (word_pair)(rough[k] + entering[k] + (double_pair)rounder);
    taken[k] = rounded << COMPLEX_GRIDS[k];
    passed[k] = (rounded - rounder) << (COMPLEX_GRIDS[k] - complex_width(k));
  }
  transfers[0] = pair_pinned(times_fold(passed[2]) - taken[0]);
  transfers[1] = pair_pinned(passed[0] - taken[1]);
  transfers[2] = pair_pinned(passed[1] - taken[2]);
}

// Scalar and vector work take turns, so that the processor overlaps them.
XL_INLINE void multiply_complex(fp2 *r, const fp2 *a, const fp2 *b, bool is_square) {
  double_pair x[COMPLEX_LIMBS];
  double_pair y[COMPLEX_LIMBS];
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    y[k] = anchored_value(b->limb[k], COMPLEX.anchor[k]);
    x[k] = is_square ? y[k] : anchored_value(a->limb[k], COMPLEX.anchor[k]);
  }
  exact_product(0, a, b, is_square);
  const double_pair wrap = COMPLEX.wrap;
  const word_pair real_sign = COMPLEX.real_sign;
  double_pair rough[COMPLEX_LIMBS];
  XL_UNROLL
  for (int k = COMPLEX_LIMBS - 1; k >= 0; k--) {
    rough[k] = rough_complex_column(k, x, y, wrap, real_sign, is_square);
  }
  exact_product(1, a, b, is_square);
  word_pair transfers[COMPLEX_LIMBS];
  find_transfers(transfers, rough, wrap);
  if (!is_square) {
    exact_product(2, a, b, false);
  }

  word_pair limbs[COMPLEX_LIMBS];
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    limbs[k] = stored_column(k, is_square) + transfers[k];
  }
  // The top column has no wrapped term, so its remainder is short.
  if (FP_FOLD != 1) {
    const word_pair from_low = take_carry(&limbs[0], 0);
    limbs[2] += take_carry(&limbs[1], 1);
    limbs[1] += from_low;
  }
  *r = (fp2){{limbs[0], limbs[1], limbs[2]}};
}

XL_OUTLINE void fp2_mul(fp2 *r, const fp2 *a, const fp2 *b) { multiply_complex(r, a, b, false); }

XL_OUTLINE void fp2_sqr(fp2 *r, const fp2 *a) { multiply_complex(r, a, a, true); }

XL_INLINE void fp2_mul_real(fp2 *r, const fp2 *a, const fp2 *real) { fp2_mul(r, a, real); }
