// Constant-time multiplication of any point of order n by a fixed window of signed odd digits:
// Bos, Costello, Longa and Naehrig, Algorithms 1 and 6, with w = 6.
#pragma once

#include "integer/recode.h"
#include "model/multiply/law.h"

enum { WINDOW_BITS = 5, WINDOW_ENTRIES = 1 << (WINDOW_BITS - 1) };

XL_INLINE void tally_odd_multiples(xl_counts *counts, uint32_t count) {
  xl_tally(counts, (xl_counts){.doublings = 1, .additions = count - 1});
}

// r[j] = [2j + 1]p
XL_OUTLINE void odd_multiples(point *r, const point *p, uint32_t count) {
  addend twice;
  r[0] = *p;
  point_double(r, 1);
  addend_from_point(&twice, r);
  r[0] = *p;
  for (size_t j = 1; j < count; j++) {
    r[j] = r[j - 1];
    point_add_distinct(&r[j], &twice);
  }
}

#if !HAS_CO_Z
XL_OUTLINE void odd_entries(entry *r, const point *p, uint32_t count) {
  point multiples[MAX_SHARED_INVERSIONS];
  odd_multiples(multiples, p, count);
  entries_from_points(r, multiples, count);
}
#endif

// k or n - k, whichever is odd, in digits of `width` bits. Digit i is the width + 1 bits from
// bit width * i, with the lowest set, less 2^width. The top digit is its own bits with the lowest
// set.
typedef struct {
  xl_int bits;
  xl_mask is_negated;
  unsigned count;
} window_digits;

XL_INLINE void window_recode(window_digits *r, const xl_int *k, unsigned width) {
  r->is_negated = xl_make_odd(&r->bits, k, &ORDER);
  r->count = (ORDER_BITS + width - 1) / width;
  xl_int_set_bits(&r->bits, width * r->count, 1);
}

// The row of digit i in a table of odd entries, and whether that entry is subtracted.
XL_INLINE uint32_t digit_row(xl_mask *is_subtracted, const window_digits *digits, unsigned i,
                             unsigned width) {
  const uint64_t bits = xl_int_bits(&digits->bits, width * i + 1, width);
  const xl_mask is_negative = ~xl_mask_from_bit(bits >> (width - 1));
  *is_subtracted = is_negative ^ digits->is_negated;
  return (uint32_t)(bits ^ is_negative) & ((1U << (width - 1)) - 1);
}

XL_COMPACT void look_up_digit(entry *r, const entry *table, const window_digits *digits, unsigned i,
                              unsigned width) {
  xl_mask is_subtracted;
  const uint32_t row = digit_row(&is_subtracted, digits, i, width);
  xl_lookup(r, table, sizeof *r, 1U << (width - 1), row);
  entry_negate_if(r, is_subtracted);
}

// Between the ends, a sum of digits is too far from the next term to be equal or opposite, and too
// small to wrap round n.
XL_COMPACT void add_digit(point *r, const entry *table, const window_digits *digits, unsigned i,
                          unsigned width) {
  entry found;
  look_up_digit(&found, table, digits, i, width);
  // The barrier stops GCC from making a bit test of this, which Valgrind takes for a leak.
  if (i > 0 && xl_opaque(i) < digits->count - 1) {
    point_add_distinct_entry(r, &found);
  } else {
    point_add_entry(r, &found);
  }
}
