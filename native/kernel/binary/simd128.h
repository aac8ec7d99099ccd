// Products by wasm's widening 32-bit multiplication, on operands with gaps between their bits.
// Two levels of Karatsuba turn a product of blocks into nine products of half-words.
#pragma once

#include <wasm_simd128.h>

#include "kernel/binary/spread.h"

#define HAS_CARRYLESS_MULTIPLIER 0

// The products of lanes 0 and 1, or of lanes 2 and 3. Each operand splits into four classes of
// bits, by their places modulo 4, so at most 8 terms meet.
XL_INLINE block multiply_quarters(quarters a, quarters b, bool takes_high_lanes) {
  block products = {0};
  XL_UNROLL
  for (unsigned place = 0; place < 4; place++) {
    block sum = {0};
    XL_UNROLL
    for (unsigned i = 0; i < 4; i++) {
      const v128_t left = (v128_t)(a & (uint32_t)EVERY_FOURTH_BIT << i);
      const v128_t right = (v128_t)(b & (uint32_t)EVERY_FOURTH_BIT << (place - i) % 4);
      sum ^= (block)(takes_high_lanes ? wasm_u64x2_extmul_high_u32x4(left, right)
                                      : wasm_u64x2_extmul_low_u32x4(left, right));
    }
    products |= sum & EVERY_FOURTH_BIT << place;
  }
  return products;
}

// A product of words, from the products of their halves and, in the low word of `sums`, of the
// sums of their halves.
XL_INLINE block join_halves(block halves, block sums) {
  const quarters middle = (quarters)(sums ^ sum_of_words(halves));
  return halves ^ (block)SHUFFLE(middle, (quarters){0}, 4, 0, 1, 4);
}

// The half-words of the low word, and their sum twice.
XL_INLINE quarters word_factors(block a) {
  const quarters halves = (quarters)a;
  return SHUFFLE(halves, halves ^ (quarters)(a >> 32), 0, 1, 4, 4);
}

XL_OUTLINE block multiply_words(block a, block b) {
  const quarters left = word_factors(a);
  const quarters right = word_factors(b);
  return join_halves(multiply_quarters(left, right, false), multiply_quarters(left, right, true));
}

XL_INLINE block multiply_low_words(block a, block b) { return multiply_words(a, b); }

// The sum of each word's halves, in the low two lanes.
XL_INLINE quarters sums_of_halves(block a) {
  const quarters sums = (quarters)(a ^ a >> 32);
  return SHUFFLE(sums, sums, 0, 2, 0, 2);
}

XL_OUTLINE block_product multiply_blocks_outlined(block a, block b) {
  const block sums = multiply_quarters(sums_of_halves(a), sums_of_halves(b), false);
  const block low = join_halves(multiply_quarters((quarters)a, (quarters)b, false), sums);
  const block high =
      join_halves(multiply_quarters((quarters)a, (quarters)b, true), straddle(sums, sums));
  return (block_product){low, multiply_words(sum_of_words(a), sum_of_words(b)) ^ low ^ high, high};
}

XL_INLINE block_product multiply_blocks(block a, block b) { return multiply_blocks_outlined(a, b); }
