// Where a is 0, Phi is a cube root of 1, so two parts of a scalar make one Eisenstein integer
// a + b Phi. Its 63 nonzero digits in base 8 are the six units times only eleven numbers.
// scripts/generate/families/eisenstein.ts chooses those, and proves what is claimed of the digits.
#pragma once

#include "base/lookup.h"
#include "integer/int.h"

enum { RESIDUE_BITS = 3, RESIDUES = 1 << RESIDUE_BITS, DIGIT_ROWS = EISENSTEIN_ROWS };

// A unit is Phi^turns, or its negative. It shares four bits with the mark of the digit 0.
enum { UNIT_TURNS = 3, UNIT_IS_NEGATIVE_BIT = 2, DIGIT_IS_ZERO_BIT = 3 };

typedef struct {
  uint32_t row;
  uint32_t unit;
} digit;

// The digit 0 has row 0 and the unit 1, so it gives a point that must not be added.
XL_INLINE xl_mask digit_is_zero(digit a) { return xl_mask_from_bit(a.unit >> DIGIT_IS_ZERO_BIT); }

// For one residue of b. Each word has four bits for each residue of a.
typedef struct {
  uint32_t rows;
  uint32_t units;
  // 1 where that part of the digit is the residue less 8.
  uint32_t borrows[2];
} XL_VECTOR_ALIGNED digit_line;

static const digit_line DIGIT_LINES[RESIDUES] = EISENSTEIN_DIGIT_LINES;

// Without the barrier Clang emits a bit test, which Valgrind takes for a secret address.
XL_INLINE uint32_t nibble_at(uint32_t word, uint32_t index) {
  return (uint32_t)xl_opaque(word >> (4 * index)) & 15;
}

// The digit of parts[0] + parts[1] Phi in this window. Call it from window 0 upwards.
XL_INLINE digit next_digit(const xl_int parts[2], unsigned window, uint32_t carries[2]) {
  uint32_t sums[2];
  for (int i = 0; i < 2; i++) {
    sums[i] = (uint32_t)xl_int_bits(&parts[i], RESIDUE_BITS * window, RESIDUE_BITS) + carries[i];
  }
  digit_line line;
  xl_lookup(&line, DIGIT_LINES, sizeof line, RESIDUES, sums[1] & (RESIDUES - 1));
  const uint32_t a = sums[0] & (RESIDUES - 1);
  for (int i = 0; i < 2; i++) {
    carries[i] = (sums[i] >> RESIDUE_BITS) + nibble_at(line.borrows[i], a);
  }
  return (digit){nibble_at(line.rows, a), nibble_at(line.units, a)};
}
