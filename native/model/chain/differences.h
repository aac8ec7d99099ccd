// What the chains in several dimensions share. They multiply base points B0, B1, ... by the parts
// of a multiscalar. A *pattern* has one bit for each part, with part 0 lowest.
#pragma once

#include "base/lookup.h"
#include "integer/int.h"

#define MAX_DIMENSION 4

typedef struct {
  xl_int part[MAX_DIMENSION];
} multiscalar;

// Bit `position` of every part.
XL_INLINE uint32_t pattern_at(const multiscalar *k, unsigned dimension, unsigned position) {
  uint64_t pattern = 0;
  for (unsigned j = 0; j < dimension; j++) {
    pattern |= xl_int_bit(&k->part[j], position) << j;
  }
  return (uint32_t)pattern;
}

// The affine x of a sum of the base points with coefficients in {-1, 0, 1}. Read as a number in
// balanced ternary, with the sign that x ignores dropped, they give its row plus one.
typedef struct {
  fe x;
} XL_VECTOR_ALIGNED difference_row;

// (3^dimension - 1) / 2
XL_INLINE unsigned difference_rows(unsigned dimension) {
  static const uint8_t ROWS[MAX_DIMENSION + 1] = {0, 1, 4, 13, 40};
  return ROWS[dimension];
}

// The row of the sum of the points in `plus`, less those in `minus`. The patterns differ.
XL_INLINE uint32_t difference_index(uint32_t plus, uint32_t minus, unsigned dimension) {
  int64_t value = 0;
  for (unsigned j = dimension; j-- > 0;) {
    // A mask is -1. Clang would turn 3 times a plain bit into a selection.
    value =
        3 * value - (int64_t)xl_mask_from_bit(plus >> j) + (int64_t)xl_mask_from_bit(minus >> j);
  }
  const xl_mask is_negative = xl_mask_if_negative(value);
  return (uint32_t)(((uint64_t)value ^ is_negative) - is_negative - 1);
}
