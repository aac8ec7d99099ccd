// Squares for kernels without a carry-less multiplier: bit i moves to place 2i.
#pragma once

#include "kernel/binary/one_lane.h"

typedef uint8_t block_bytes __attribute__((vector_size(16)));

// Spreads the low half of each byte over the byte.
XL_INLINE block_bytes spread_nibbles(block a) {
  a &= UINT64_C(0x0f0f0f0f0f0f0f0f);
  a = (a | a << 2) & UINT64_C(0x3333333333333333);
  a = (a | a << 1) & UINT64_C(0x5555555555555555);
  return (block_bytes)a;
}

XL_INLINE block square_low_word(block a) {
  return (block)__builtin_shufflevector(spread_nibbles(a), spread_nibbles(a >> 4), 0, 16, 1, 17, 2,
                                        18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

XL_INLINE block square_high_word(block a) {
  return (block)__builtin_shufflevector(spread_nibbles(a), spread_nibbles(a >> 4), 8, 24, 9, 25, 10,
                                        26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
