// Field multiplication by the left-to-right comb: Fong, Hankerson, Lopez and Menezes,
// Algorithm 2.1, with windows of 4 bits. The first operand indexes a table.
#pragma once

#include "lab/binary/words.h"

enum {
  COMB_WINDOW = 4,
  COMB_ROW_WORDS = (FIELD_BITS + COMB_WINDOW - 1 + 63) / 64,
};

XL_OUTLINE void comb_product_vartime(fe *r, const fe *a, const fe *b) {
  polynomial left;
  polynomial right;
  polynomial_from_element(&left, a);
  polynomial_from_element(&right, b);

  uint64_t multiples[1 << COMB_WINDOW][COMB_ROW_WORDS];
  memset(multiples[0], 0, sizeof multiples[0]);
  XL_UNROLL
  for (unsigned u = 1; u < XL_COUNT(multiples); u++) {
    const unsigned lowest = (unsigned)__builtin_ctz(u);
    XL_UNROLL
    for (unsigned i = 0; i < COMB_ROW_WORDS; i++) {
      multiples[u][i] = multiples[u & (u - 1)][i];
    }
    words_add_shifted(multiples[u], right.word, lowest, COMB_ROW_WORDS);
  }

  polynomial product = {};
  for (int position = 64 - COMB_WINDOW; position >= 0; position -= COMB_WINDOW) {
    words_shift_up(product.word, COMB_WINDOW, 2 * FE_WORDS);
    XL_UNROLL
    for (unsigned j = 0; j < FE_WORDS; j++) {
      const uint64_t u = (left.word[j] >> position) % XL_COUNT(multiples);
      words_add(&product.word[j], multiples[u], COMB_ROW_WORDS);
    }
  }
  polynomial_reduce(r, &product);
}
