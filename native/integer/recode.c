#include "integer/recode.h"

#include <string.h>

xl_mask xl_make_odd(xl_int *r, const xl_int *k, const xl_modulus *n) {
  xl_mask is_even = ~xl_mask_from_bit(k->word[0]);
  xl_int negated;
  xl_int_sub(&negated, &n->value, k);
  *r = *k;
  xl_int_copy_if(r, &negated, is_even);
  return is_even;
}

// The paper goes bit by bit. With N marking the negative places, magnitudes u stand for
// u - 2 * (u & N) = (u ^ N) - N, so the rows above the first come from one addition.
void xl_recode_comb(xl_comb_digits *r, const xl_int *k, unsigned rows, unsigned columns) {
  const unsigned stride = 32;
  xl_int_shift_right(&r->negative, k, 1);
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    r->negative.word[i] = ~r->negative.word[i];
  }
  xl_int_truncate(&r->negative, columns - 1);

  xl_int negative_places = {};
  for (unsigned column = 0; column < columns; column += stride) {
    uint64_t signs = xl_int_bits(&r->negative, column, stride);
    for (unsigned row = 0; row + 1 < rows; row++) {
      xl_int_set_bits(&negative_places, row * columns + column, signs);
    }
  }
  xl_int_shift_right(&r->magnitudes, k, columns);
  xl_int_add(&r->magnitudes, &r->magnitudes, &negative_places);
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    r->magnitudes.word[i] ^= negative_places.word[i];
  }
}

void xl_recode_wnaf_vartime(xl_wnaf *r, const xl_int *k, unsigned width) {
  const unsigned bits = xl_int_length_vartime(k);
  const unsigned lookahead = 32;
  memset(r, 0, sizeof *r);
  uint64_t carry = 0;
  unsigned position = 0;
  while (position < bits || carry != 0) {
    uint64_t window = xl_int_bits(k, position, lookahead) + carry;
    if ((window & 1) == 0) {
      position += (unsigned)__builtin_ctzll(window | (UINT64_C(1) << lookahead));
      continue;
    }
    window &= (1U << width) - 1;
    carry = window >> (width - 1);
    r->digit[position] = (int8_t)((int)window - (int)(carry << width));
    r->length = position + 1;
    position += width;
  }
}
