// Fixed-width unsigned integers: the form in which scalars and field elements cross layers.
// Arithmetic wraps modulo 2^640. Results may alias operands. Positions and lengths are public.
#pragma once

#include "base/mask.h"

#define XL_INT_WORDS 10
#define XL_INT_BITS (64 * XL_INT_WORDS)
#define XL_INT_BYTES (8 * XL_INT_WORDS)

typedef struct {
  uint64_t word[XL_INT_WORDS];
} xl_int;

void xl_int_from_le(xl_int *r, const uint8_t *bytes, size_t length);
void xl_int_from_be(xl_int *r, const uint8_t *bytes, size_t length);
void xl_int_to_le(uint8_t *bytes, size_t length, const xl_int *a);
void xl_int_to_be(uint8_t *bytes, size_t length, const xl_int *a);

void xl_int_add(xl_int *r, const xl_int *a, const xl_int *b);
// Returns true when it borrows.
xl_mask xl_int_sub(xl_int *r, const xl_int *a, const xl_int *b);
void xl_int_scale(xl_int *r, const xl_int *a, uint64_t factor);
void xl_int_shift_right(xl_int *r, const xl_int *a, unsigned bits);
// Keeps the low `bits` bits.
void xl_int_truncate(xl_int *r, unsigned bits);
void xl_int_copy_if(xl_int *r, const xl_int *a, xl_mask condition);

xl_mask xl_int_is_zero(const xl_int *a);
xl_mask xl_int_is_less(const xl_int *a, const xl_int *b);
// In bits.
unsigned xl_int_length_vartime(const xl_int *a);

XL_INLINE uint64_t xl_int_bit(const xl_int *a, unsigned position) {
  return (a->word[position / 64] >> (position % 64)) & 1;
}

// Reads `count` < 64 bits. The bits beyond XL_INT_BITS are zero.
XL_INLINE uint64_t xl_int_bits(const xl_int *a, unsigned position, unsigned count) {
  unsigned index = position / 64;
  unsigned shift = position % 64;
  uint64_t bits = a->word[index] >> shift;
  if (shift + count > 64 && index + 1 < XL_INT_WORDS) {
    bits |= a->word[index + 1] << (64 - shift);
  }
  return bits & ((UINT64_C(1) << count) - 1);
}

// ORs `bits` in at a position.
XL_INLINE void xl_int_set_bits(xl_int *r, unsigned position, uint64_t bits) {
  unsigned index = position / 64;
  unsigned shift = position % 64;
  r->word[index] |= bits << shift;
  if (shift > 0 && index + 1 < XL_INT_WORDS) {
    r->word[index + 1] |= bits >> (64 - shift);
  }
}
