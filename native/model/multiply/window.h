// Constant-time multiplication of any point of order n by a fixed window of signed odd digits:
// Bos, Costello, Longa and Naehrig, Algorithms 1 and 6, with w = 6.
#pragma once

#include "integer/recode.h"
#include "model/multiply/law.h"

enum {
  WINDOW_BITS = 5,
  WINDOW_ENTRIES = 1 << (WINDOW_BITS - 1),
  WINDOW_DIGITS = (ORDER_BITS + WINDOW_BITS - 1) / WINDOW_BITS,
};

// table[j] = [2j + 1]p
XL_OUTLINE void odd_multiples(addend *table, const point *p, uint32_t count, xl_counts *counts) {
  xl_tally(counts, (xl_counts){.doublings = 1, .additions = count - 1});
  addend twice;
  point multiple = *p;
  point_double(&multiple, 1);
  addend_from_point(&twice, &multiple);
  multiple = *p;
  addend_from_point(&table[0], &multiple);
  for (size_t j = 1; j < count; j++) {
    point_add_distinct(&multiple, &twice);
    addend_from_point(&table[j], &multiple);
  }
}

// For k < n. For odd k, digit i is (six bits of k from bit 5i, with the lowest set) - 32; the top
// digit is its five bits with the lowest set.
XL_OUTLINE void window_multiply(point *r, const point *p, const xl_int *k, xl_counts *counts) {
  addend table[WINDOW_ENTRIES];
  odd_multiples(table, p, WINDOW_ENTRIES, counts);
  xl_int odd;
  xl_mask negated = xl_make_odd(&odd, k, &ORDER);
  xl_int_set_bits(&odd, WINDOW_BITS * WINDOW_DIGITS, 1);

  point_set_identity(r);
  for (unsigned i = WINDOW_DIGITS; i-- > 0;) {
    uint64_t bits = xl_int_bits(&odd, WINDOW_BITS * i + 1, WINDOW_BITS);
    xl_mask is_negative = ~xl_mask_from_bit(bits >> (WINDOW_BITS - 1));
    addend found;
    xl_lookup(&found, table, sizeof found, WINDOW_ENTRIES,
              (uint32_t)(bits ^ is_negative) & (WINDOW_ENTRIES - 1));
    addend_negate_if(&found, is_negative);
    // Between the ends, the sum so far is above every digit and below n.
    if (i == 0 || i == WINDOW_DIGITS - 1) {
      point_add(r, &found);
    } else {
      point_add_distinct(r, &found);
    }
    if (i > 0) {
      point_double(r, WINDOW_BITS);
    }
    xl_tally(counts, (xl_counts){.doublings = i > 0 ? WINDOW_BITS : 0, .additions = 1});
  }
  point_negate_if(r, negated);
}
