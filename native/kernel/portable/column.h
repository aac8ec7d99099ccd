// A column of a product, summed exactly in 128 bits.
#pragma once

#include "base/compiler.h"

typedef int64_t operand;
typedef __int128_t column;

XL_INLINE operand operand_from_limb(int64_t limb) { return limb; }

XL_INLINE operand operand_times(operand a, int64_t factor) { return a * factor; }

XL_INLINE column column_of(operand a, operand b) { return (column)a * b; }

XL_INLINE void column_add(column *sum, operand a, operand b) { *sum += (column)a * b; }

XL_INLINE uint64_t column_low_word(column sum) { return (uint64_t)sum; }

// Splits the sum as low + high * 2^width.
XL_INLINE void column_split(int64_t *low, int64_t *high, column sum, int width) {
  *low = (int64_t)sum & ((INT64_C(1) << width) - 1);
  *high = (int64_t)(sum >> width);
}
