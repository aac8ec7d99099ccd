// Splits a scalar into short non-negative parts by Babai's rounding, in constant time and without
// division. scripts/generate/math/lattice.ts finds the lattice and proves the length.
#pragma once

#include "integer/modular.h"
#include "integer/word.h"
#include "model/chain/differences.h"

enum { SCALAR_WORDS = 4, FRACTION_WORDS = 5, PART_WORDS = 2 };

// The parts are offset + (k + shift, 0, ...) - sum of round((k + shift) * fraction[j]) * vector j.
typedef struct {
  unsigned dimension;
  // Every part is below 2^bits.
  unsigned bits;
  xl_int shift;
  // The coordinates of (1, 0, ...) in the basis, times 2^320. The basis makes them positive.
  uint64_t fractions[MAX_DIMENSION][FRACTION_WORDS];
  // These two are modulo 2^128.
  uint64_t negated_basis[MAX_DIMENSION][MAX_DIMENSION][PART_WORDS];
  uint64_t offset[MAX_DIMENSION][PART_WORDS];
} decomposition;

// sum += a * b, modulo 2^(64 * sum_words).
XL_INLINE void add_product(uint64_t *sum, unsigned sum_words, const uint64_t *a, unsigned a_words,
                           const uint64_t *b, unsigned b_words) {
  for (unsigned i = 0; i < a_words; i++) {
    uint64_t carry = 0;
    for (unsigned j = 0; j < b_words && i + j < sum_words; j++) {
      sum[i + j] = xl_mul_add(a[i], b[j], sum[i + j], &carry);
    }
    // No earlier row has reached this word.
    if (i + b_words < sum_words) {
      sum[i + b_words] = carry;
    }
  }
}

// For k < n.
XL_OUTLINE void decompose(multiscalar *r, const xl_int *k, const decomposition *lattice) {
  xl_int shifted;
  xl_mod_add(&shifted, k, &lattice->shift, &ORDER);
  *r = (multiscalar){};
  for (unsigned i = 0; i < lattice->dimension; i++) {
    memcpy(r->part[i].word, lattice->offset[i], sizeof lattice->offset[i]);
  }
  xl_int_add(&r->part[0], &r->part[0], &shifted);
  xl_int_truncate(&r->part[0], 64 * PART_WORDS);

  for (unsigned j = 0; j < lattice->dimension; j++) {
    // Starting from one half makes the integer part the nearest integer.
    uint64_t product[FRACTION_WORDS + PART_WORDS] = {[FRACTION_WORDS - 1] = UINT64_C(1) << 63};
    add_product(product, XL_COUNT(product), shifted.word, SCALAR_WORDS, lattice->fractions[j],
                FRACTION_WORDS);
    for (unsigned i = 0; i < lattice->dimension; i++) {
      add_product(r->part[i].word, PART_WORDS, &product[FRACTION_WORDS], PART_WORDS,
                  lattice->negated_basis[j][i], PART_WORDS);
    }
  }
}
