#include "integer/int.h"

#include <string.h>

#include "integer/word.h"

void xl_int_from_le(xl_int *r, const uint8_t *bytes, size_t length) {
  *r = (xl_int){};
  memcpy(r->word, bytes, length);
}

void xl_int_from_be(xl_int *r, const uint8_t *bytes, size_t length) {
  *r = (xl_int){};
  uint8_t *little_endian = (uint8_t *)r->word;
  for (size_t i = 0; i < length; i++) {
    little_endian[i] = bytes[length - 1 - i];
  }
}

void xl_int_to_le(uint8_t *bytes, size_t length, const xl_int *a) {
  memcpy(bytes, a->word, length);
}

void xl_int_to_be(uint8_t *bytes, size_t length, const xl_int *a) {
  const uint8_t *little_endian = (const uint8_t *)a->word;
  for (size_t i = 0; i < length; i++) {
    bytes[i] = little_endian[length - 1 - i];
  }
}

void xl_int_add(xl_int *r, const xl_int *a, const xl_int *b) {
  uint64_t carry = 0;
  XL_COMPACT_LOOP
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    r->word[i] = xl_add_carry(a->word[i], b->word[i], &carry);
  }
}

xl_mask xl_int_sub(xl_int *r, const xl_int *a, const xl_int *b) {
  uint64_t borrow = 0;
  XL_COMPACT_LOOP
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    r->word[i] = xl_sub_borrow(a->word[i], b->word[i], &borrow);
  }
  return xl_mask_from_bit(borrow);
}

void xl_int_scale(xl_int *r, const xl_int *a, uint64_t factor) {
  uint64_t carry = 0;
  XL_COMPACT_LOOP
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    r->word[i] = xl_mul_add(a->word[i], factor, 0, &carry);
  }
}

void xl_int_shift_right(xl_int *r, const xl_int *a, unsigned bits) {
  const size_t skipped = bits / 64;
  const unsigned shift = bits % 64;
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    uint64_t low = i + skipped < XL_INT_WORDS ? a->word[i + skipped] : 0;
    uint64_t high = i + skipped + 1 < XL_INT_WORDS ? a->word[i + skipped + 1] : 0;
    r->word[i] = (low >> shift) | (high << 1 << (63 - shift));
  }
}

void xl_int_truncate(xl_int *r, unsigned bits) {
  uint64_t kept = (UINT64_C(1) << (bits % 64)) - 1;
  for (size_t i = bits / 64; i < XL_INT_WORDS; i++) {
    r->word[i] &= kept;
    kept = 0;
  }
}

void xl_int_copy_if(xl_int *r, const xl_int *a, xl_mask condition) {
  XL_COMPACT_LOOP
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    r->word[i] = xl_select(condition, a->word[i], r->word[i]);
  }
}

xl_mask xl_int_is_zero(const xl_int *a) {
  uint64_t any = 0;
  for (size_t i = 0; i < XL_INT_WORDS; i++) {
    any |= a->word[i];
  }
  return xl_mask_if_zero(any);
}

xl_mask xl_int_is_less(const xl_int *a, const xl_int *b) {
  xl_int difference;
  return xl_int_sub(&difference, a, b);
}

unsigned xl_int_length_vartime(const xl_int *a) {
  for (unsigned words = XL_INT_WORDS; words > 0; words--) {
    if (a->word[words - 1] != 0) {
      return 64 * words - (unsigned)__builtin_clzll(a->word[words - 1]);
    }
  }
  return 0;
}
