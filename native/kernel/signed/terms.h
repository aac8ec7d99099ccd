// Which limbs meet in each column of a product. With PRODUCT_COLUMNS = FP_LIMBS, a term that passes
// the top limb wraps round, times FP_FOLD. Otherwise there are 2 * FP_LIMBS - 1 columns.
//
// A multiplier's columns.h sums them, and a shape of prime reduces them:
//
//   multiply_columns(r, a, b, is_square)   column k is r->low[k] + r->high[k] * 2^column_width(k)
#pragma once

#include "kernel/signed/limbs.h"

typedef struct {
  int64_t low[PRODUCT_COLUMNS];
  int64_t high[PRODUCT_COLUMNS];
} split_columns;

XL_INLINE int column_width(int k) { return limb_width(k % FP_LIMBS); }

// The limb of one operand that meets limb i of the other in column k. The term wraps if i > k.
XL_INLINE int partner_limb(int k, int i) { return (k + PRODUCT_COLUMNS - i) % PRODUCT_COLUMNS; }

#define TERMS_WRAP (PRODUCT_COLUMNS == FP_LIMBS)

// A square takes each mixed term once.
XL_INLINE bool is_term(int i, int j, bool is_square) {
  return j < FP_LIMBS && (!is_square || i <= j);
}

// Limb widths differ by a bit, so a term may weigh twice as much as its column. A square doubles
// each mixed term.
XL_INLINE int term_doublings(int i, int j, bool is_square) {
  int upper_bits = i + j >= FP_LIMBS ? LIMB_OFFSETS[FP_LIMBS] : 0;
  int excess = LIMB_OFFSETS[i] + LIMB_OFFSETS[j] - upper_bits - LIMB_OFFSETS[(i + j) % FP_LIMBS];
  return excess + (is_square && i != j);
}
