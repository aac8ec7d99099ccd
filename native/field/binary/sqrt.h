// Square roots in constant time: sqrt(a) = even(a) + sqrt(z) * odd(a), where `even` and `odd` pack
// the bits at those places. Fong, Hankerson, Lopez and Menezes, section 4.2.3.
#pragma once

#include "field/binary/field.h"

enum { HALF_BLOCKS = (FE_BLOCKS + 1) / 2 };

// Packs the even bits of each word into its low half. The high half is left dirty.
XL_INLINE quarters pack_within_words(block a) {
  a &= UINT64_C(0x5555555555555555);
  a = (a | a >> 1) & UINT64_C(0x3333333333333333);
  a = (a | a >> 2) & UINT64_C(0x0f0f0f0f0f0f0f0f);
  a = (a | a >> 4) & UINT64_C(0x00ff00ff00ff00ff);
  a = (a | a >> 8) & UINT64_C(0x0000ffff0000ffff);
  return (quarters)(a | a >> 16);
}

// The bits of `a` at places 2i + parity.
XL_INLINE void pack_alternate_bits(fe *r, const fe *a, unsigned parity) {
  *r = FE_ZERO;
  XL_UNROLL
  for (unsigned i = 0; i < HALF_BLOCKS; i++) {
    const block above = 2 * i + 1 < FE_BLOCKS ? a->block[2 * i + 1] : (block){};
    r->block[i] = (block)__builtin_shufflevector(pack_within_words(a->block[2 * i] >> parity),
                                                 pack_within_words(above >> parity), 0, 2, 4, 6);
  }
}

XL_INLINE void fe_sqrt(fe *r, const fe *a) {
  fe even;
  fe odd;
  pack_alternate_bits(&even, a, 0);
  pack_alternate_bits(&odd, a, 1);
#ifdef ROOT_OF_Z_EXPONENTS
  // Modulo a trinomial, sqrt(z) has few terms (Examples 4.10 and 4.11), so shifts do the product.
  static const uint16_t EXPONENTS[] = ROOT_OF_Z_EXPONENTS;
  wide product = {};
  XL_UNROLL
  for (unsigned term = 0; term < XL_COUNT(EXPONENTS); term++) {
    XL_UNROLL
    for (unsigned i = 0; i < HALF_BLOCKS; i++) {
      wide_add_shifted(&product, in_first_lane(odd.block[i]), 128 * i + EXPONENTS[term]);
    }
  }
  wide_reduce(&odd, &product);
#else
  static const fe ROOT = ROOT_OF_Z;
  fe_mul(&odd, &odd, &ROOT);
#endif
  fe_add(r, &even, &odd);
}
