// Polynomials over GF(2) as plain arrays of words, which the paper's field algorithms work on.
#pragma once

#include "field/binary/field.h"

// Room for a product of two elements, and for a shift's last word.
enum { LONG_WORDS = 2 * FE_WORDS + 2 };

typedef struct {
  uint64_t word[LONG_WORDS];
} polynomial;

XL_INLINE void polynomial_from_element(polynomial *r, const fe *a) {
  fe canonical;
  fe_canonical(&canonical, a);
  *r = (polynomial){};
  memcpy(r, &canonical, sizeof canonical);
}

// For up to 2 * FE_WORDS words.
XL_INLINE void polynomial_reduce(fe *r, const polynomial *a) {
  wide value = {};
  XL_UNROLL
  for (unsigned i = 0; i < 2 * FE_WORDS; i += 2) {
    value.column[i] = in_first_lane((block){a->word[i], a->word[i + 1]});
  }
  wide_reduce(r, &value);
}

// The functions below touch only the low `words` words. A shift is below 64 unless stated.

XL_INLINE void words_add(uint64_t *r, const uint64_t *a, unsigned words) {
  XL_UNROLL
  for (unsigned i = 0; i < words; i++) {
    r[i] ^= a[i];
  }
}

// The bits that leave a word when it moves up. Two steps keep a shift of 0 defined.
XL_INLINE uint64_t carried_up(uint64_t word, unsigned shift) { return word >> 1 >> (63 - shift); }

XL_INLINE void words_shift_up(uint64_t *r, unsigned shift, unsigned words) {
  uint64_t carry = 0;
  XL_UNROLL
  for (unsigned i = 0; i < words; i++) {
    const uint64_t word = r[i];
    r[i] = word << shift | carry;
    carry = carried_up(word, shift);
  }
}

// For a shift from 1 to 63.
XL_INLINE void words_shift_down(uint64_t *r, unsigned shift, unsigned words) {
  XL_UNROLL
  for (unsigned i = 1; i < words; i++) {
    r[i - 1] = r[i - 1] >> shift | r[i] << (64 - shift);
  }
  r[words - 1] >>= shift;
}

XL_INLINE void words_add_shifted(uint64_t *r, const uint64_t *a, unsigned shift, unsigned words) {
  uint64_t carry = 0;
  XL_UNROLL
  for (unsigned i = 0; i < words; i++) {
    r[i] ^= a[i] << shift | carry;
    carry = carried_up(a[i], shift);
  }
}

// Adds factor * (z^m + r(z)).
XL_INLINE void polynomial_add_modulus(polynomial *r, uint64_t factor) {
  const uint64_t padded[] = {factor, 0};
  words_add_shifted(&r->word[FIELD_BITS / 64], padded, FIELD_BITS % 64, 2);
  XL_UNROLL
  for (unsigned i = 0; i < XL_COUNT(TAIL_EXPONENTS); i++) {
    words_add_shifted(&r->word[TAIL_EXPONENTS[i] / 64], padded, TAIL_EXPONENTS[i] % 64, 2);
  }
}
