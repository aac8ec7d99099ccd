#include "integer/modular.h"

#include "integer/word.h"

static const xl_int ZERO = {};

void xl_mod_sub(xl_int *r, const xl_int *a, const xl_int *b, const xl_modulus *m) {
  xl_int wrapped;
  xl_mask borrowed = xl_int_sub(r, a, b);
  xl_int_add(&wrapped, r, &m->value);
  xl_int_copy_if(r, &wrapped, borrowed);
}

// For a < 2m, where m fits so many words. `r` must not be `a`.
XL_COMPACT void reduce_once(xl_int *r, const xl_int *a, const xl_modulus *m, size_t words) {
  uint64_t borrow = 0;
  *r = (xl_int){};
  XL_COMPACT_LOOP
  for (size_t i = 0; i <= words; i++) {
    r->word[i] = xl_sub_borrow(a->word[i], m->value.word[i], &borrow);
  }
  const xl_mask was_reduced = xl_mask_from_bit(borrow);
  XL_COMPACT_LOOP
  for (size_t i = 0; i <= words; i++) {
    r->word[i] = xl_select(was_reduced, a->word[i], r->word[i]);
  }
}

void xl_mod_add(xl_int *r, const xl_int *a, const xl_int *b, const xl_modulus *m) {
  xl_int sum;
  xl_int_add(&sum, a, b);
  reduce_once(r, &sum, m, XL_INT_WORDS - 1);
}

void xl_mod_negate(xl_int *r, const xl_int *a, const xl_modulus *m) { xl_mod_sub(r, &ZERO, a, m); }

void xl_mod_halve(xl_int *r, const xl_int *a, const xl_modulus *m) {
  xl_int even;
  xl_int_add(&even, a, &m->value);
  xl_int_copy_if(&even, a, ~xl_mask_from_bit(a->word[0]));
  xl_int_shift_right(r, &even, 1);
}

// a * b / R, by word-serial Montgomery reduction. With a < R and b < m the sum stays below 2m.
XL_COMPACT void multiply_words(xl_int *r, const xl_int *a, const xl_int *b, const xl_modulus *m,
                               size_t words) {
  xl_int sum = {};
  for (size_t i = 0; i < words; i++) {
    uint64_t product_carry = 0;
    uint64_t reduction_carry = 0;
    uint64_t low = xl_mul_add(a->word[i], b->word[0], sum.word[0], &product_carry);
    uint64_t quotient = 0 - (low * m->inverse);
    xl_mul_add(quotient, m->value.word[0], low, &reduction_carry);
    XL_COMPACT_LOOP
    for (size_t j = 1; j < words; j++) {
      low = xl_mul_add(a->word[i], b->word[j], sum.word[j], &product_carry);
      sum.word[j - 1] = xl_mul_add(quotient, m->value.word[j], low, &reduction_carry);
    }
    sum.word[words - 1] = xl_add_carry(product_carry, reduction_carry, &sum.word[words]);
  }
  reduce_once(r, &sum, m, words);
}

// Most orders have four words, and a known length keeps the sum in registers.
static void montgomery_mul(xl_int *r, const xl_int *a, const xl_int *b, const xl_modulus *m) {
  if (m->words == 4) {
    multiply_words(r, a, b, m, 4);
  } else {
    multiply_words(r, a, b, m, m->words);
  }
}

void xl_mod_mul(xl_int *r, const xl_int *a, const xl_int *b, const xl_modulus *m) {
  montgomery_mul(r, a, b, m);
  montgomery_mul(r, r, &m->r_squared, m);
}

void xl_mod_reduce(xl_int *r, const xl_int *a, const xl_modulus *m) {
  montgomery_mul(r, a, &m->r, m);
}

// Horner's rule in base R, from the top digit down. A loop finds it, to keep division out.
void xl_mod_from_le(xl_int *r, const uint8_t *bytes, size_t length, const xl_modulus *m) {
  const size_t digit_bytes = 8 * (size_t)m->words;
  size_t start = 0;
  while (start + digit_bytes < length) {
    start += digit_bytes;
  }
  xl_int_from_le(r, bytes + start, length - start);
  if (start == 0) {
    xl_mod_reduce(r, r, m);
  }
  while (start > 0) {
    start -= digit_bytes;
    xl_int digit;
    xl_int_from_le(&digit, bytes + start, digit_bytes);
    xl_mod_reduce(&digit, &digit, m);
    montgomery_mul(r, r, &m->r_squared, m);
    xl_mod_add(r, r, &digit, m);
  }
}

void xl_mod_lower(xl_int *r, const xl_int *a, const xl_modulus *m) {
  xl_int negated;
  xl_int_sub(&negated, &m->value, a);
  *r = *a;
  xl_int_copy_if(r, &negated, xl_int_is_less(&negated, r));
}

xl_mask xl_mod_is_unit(const xl_int *a, const xl_modulus *m) {
  return ~xl_int_is_zero(a) & xl_int_is_less(a, &m->value);
}
