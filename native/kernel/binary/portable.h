// Products by 64-bit integer multiplication, on operands with gaps between their bits.
#pragma once

#include "kernel/binary/spread.h"

#define HAS_CARRYLESS_MULTIPLIER 0

// Each operand splits into four classes of bits, by their places modulo 4. The top four bits of
// `a` are left out, so that at most 15 terms meet. They are adjacent, so their product with one
// class of `b` has no carries at all.
XL_OUTLINE block multiply_words(uint64_t a, uint64_t b) {
  const uint64_t top = a & (UINT64_C(15) << 60);
  const uint64_t rest = a ^ top;
  block product = {};
  XL_UNROLL
  for (unsigned place = 0; place < 4; place++) {
    __uint128_t sum = 0;
    XL_UNROLL
    for (unsigned i = 0; i < 4; i++) {
      const unsigned j = (place - i) % 4;
      sum ^= (__uint128_t)(rest & EVERY_FOURTH_BIT << i) * (b & EVERY_FOURTH_BIT << j);
    }
    const uint64_t kept = EVERY_FOURTH_BIT << place;
    const __uint128_t by_top = (__uint128_t)top * (b & kept);
    product[0] ^= ((uint64_t)sum & kept) ^ (uint64_t)by_top;
    product[1] ^= ((uint64_t)(sum >> 64) & kept) ^ (uint64_t)(by_top >> 64);
  }
  return product;
}

XL_INLINE block multiply_low_words(block a, block b) { return multiply_words(a[0], b[0]); }

// Karatsuba.
XL_INLINE block_product multiply_blocks(block a, block b) {
  block low = multiply_words(a[0], b[0]);
  block high = multiply_words(a[1], b[1]);
  block sums = multiply_words(a[0] ^ a[1], b[0] ^ b[1]);
  return (block_product){low, sums ^ low ^ high, high};
}
