// A column of a product without a 128-bit multiplier. It is summed twice: in wrapping integers,
// which are exact modulo 2^64, and in doubles, which are off by less than 2^62. Together they fix
// the sum. No subnormal, infinity or NaN can arise.
#pragma once

#include <string.h>

#include "base/compiler.h"

typedef struct {
  uint64_t exact;
  double rough;
} operand;

typedef operand column;

// Adding this rounds a column to a multiple of 2^COLUMN_GRID and leaves that multiple in the
// mantissa. The generator picks the grid.
#define COLUMN_ROUNDER (0x1.8p52 * (double)(UINT64_C(1) << COLUMN_GRID))

XL_INLINE uint64_t bits_of_double(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

XL_INLINE operand operand_from_limb(int64_t limb) {
  return (operand){(uint64_t)limb, (double)limb};
}

XL_INLINE operand operand_times(operand a, int64_t factor) {
  return (operand){a.exact * (uint64_t)factor, a.rough * (double)factor};
}

XL_INLINE column column_of(operand a, operand b) {
  return (column){a.exact * b.exact, a.rough * b.rough};
}

XL_INLINE void column_add(column *sum, operand a, operand b) {
  sum->exact += a.exact * b.exact;
  sum->rough += a.rough * b.rough;
}

XL_INLINE uint64_t column_low_word(column sum) { return sum.exact; }

// Splits the sum as low + high * 2^width. `low` is the rounding error: signed, and below 2^63.
XL_INLINE void column_split(int64_t *low, int64_t *high, column sum, int width) {
  uint64_t rounded = bits_of_double(sum.rough + COLUMN_ROUNDER);
  *low = (int64_t)(sum.exact - (rounded << COLUMN_GRID));
  *high = (int64_t)((rounded - bits_of_double(COLUMN_ROUNDER)) << (COLUMN_GRID - width));
}
