// The columns of a product without a 128-bit multiplier. Each is summed twice: in wrapping
// integers, which are exact modulo 2^64, and in doubles, which are off by less than 2^62. Together
// they fix the sum. No subnormal, infinity or NaN can arise.
//
// Clang puts a computation just before the first store that needs it, and a load where it stands.
// Volatile loads and stores therefore keep the work in source order, which spills far less.
#pragma once

#include "kernel/signed/terms.h"

// Adding this rounds a column to a multiple of 2^COLUMN_GRID and leaves that multiple in the
// mantissa. The generator picks the grid.
#define COLUMN_ROUNDER (0x1.8p52 * (double)(UINT64_C(1) << COLUMN_GRID))

// A short product fits the registers, and is faster when the engine orders it.
#define IS_LONG_PRODUCT (FP_LIMBS > 6)
#if IS_LONG_PRODUCT
#define IN_ORDER volatile
#else
#define IN_ORDER
#define fp_sqr_in_chain(r, a) multiply_limbs(r, a, a, true)
#endif

typedef union {
  double value;
  uint64_t bits;
} rounded_sum;

// Limb i of the first operand is x[stride * i], which a square takes from y. Terms with the same
// factor are summed first: [wraps][doublings].
XL_INLINE uint64_t exact_column(int k, const uint64_t *x, size_t stride, bool is_in_order,
                                const uint64_t y[FP_LIMBS], bool is_square) {
  const volatile uint64_t *ordered_x = x;
  uint64_t sums[2][3] = {};
  XL_UNROLL
  for (int i = 0; i < FP_LIMBS; i++) {
    const int j = partner_limb(k, i);
    if (is_term(i, j, is_square)) {
      uint64_t first = is_square ? y[i] : is_in_order ? ordered_x[stride * i] : x[stride * i];
      if (is_in_order && !is_square) {
        // This keeps the loaded word on the left, where V8 overwrites it and copies nothing.
        __asm__ volatile("" : "+r"(first));
      }
      sums[i > k][term_doublings(i, j, is_square)] += first * y[j];
    }
  }
  uint64_t plain = sums[0][0] + 2 * (sums[0][1] + 2 * sums[0][2]);
  return plain + FP_FOLD * (sums[1][0] + 2 * (sums[1][1] + 2 * sums[1][2]));
}

// A term's factor goes on its operand, where the columns share it. Adding -0.0 costs nothing.
XL_INLINE double rough_column(int k, const IN_ORDER double *x, const double y[FP_LIMBS],
                              bool is_square) {
  double sum = -0.0;
  XL_UNROLL
  for (int i = 0; i < FP_LIMBS; i++) {
    const int j = partner_limb(k, i);
    if (is_term(i, j, is_square)) {
      const double factor = (i > k ? FP_FOLD : 1) << term_doublings(i, j, is_square);
      sum += (is_square ? y[i] : x[i]) * (y[j] * factor);
    }
  }
  return sum;
}

XL_INLINE void multiply_columns(split_columns *r, const fp *a, const fp *b, bool is_square) {
  IN_ORDER double x[FP_LIMBS];
  IN_ORDER rounded_sum rounded[PRODUCT_COLUMNS];
  IN_ORDER uint64_t exact[PRODUCT_COLUMNS];
  double y[FP_LIMBS];
  uint64_t words[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    words[k] = (uint64_t)b->limb[k];
    y[k] = (double)b->limb[k];
    x[k] = (double)a->limb[k];
  }
  XL_UNROLL
  for (int k = 0; k < PRODUCT_COLUMNS; k++) {
    rounded[k].value = rough_column(k, x, y, is_square) + COLUMN_ROUNDER;
    exact[k] = exact_column(k, (const uint64_t *)a->limb, 1, IS_LONG_PRODUCT, words, is_square);
  }
  XL_UNROLL
  for (int k = 0; k < PRODUCT_COLUMNS; k++) {
    const uint64_t multiple = rounded[k].bits;
    r->low[k] = (int64_t)(exact[k] - (multiple << COLUMN_GRID));
    r->high[k] = (int64_t)((multiple - (rounded_sum){COLUMN_ROUNDER}.bits)
                           << (COLUMN_GRID - column_width(k)));
  }
}
