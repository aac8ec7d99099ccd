// Leaves a kernel's signed limbs for the canonical integer.
#pragma once

#include "integer/int.h"
#include "integer/word.h"

// Limb i has weight 2^offsets[i], and their sum lies in (-p, p). Sets r to that sum modulo p.
XL_INLINE void xl_int_from_signed_limbs(xl_int *r, const int64_t *limbs, const uint16_t *offsets,
                                        size_t count, const xl_int *p) {
  *r = (xl_int){};
  int64_t carry = 0;
  XL_UNROLL
  for (size_t i = 0; i < count; i++) {
    unsigned width = offsets[i + 1] - offsets[i];
    int64_t sum = limbs[i] + carry;
    xl_int_set_bits(r, offsets[i], (uint64_t)sum & ((UINT64_C(1) << width) - 1));
    carry = sum >> width;
  }
  // The limbs span at least as many bits as p, so the last carry is the sign.
  xl_mask is_negative = xl_mask_if_negative(carry);
  uint64_t overflow = 0;
  XL_UNROLL
  for (size_t i = 0; 64 * i < offsets[count]; i++) {
    r->word[i] = xl_add_carry(r->word[i], p->word[i] & is_negative, &overflow);
  }
  xl_int_truncate(r, offsets[count]);
}
