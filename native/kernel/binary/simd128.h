// Products by wasm's widening 32-bit multiplication, on operands with gaps between their bits.
// Two levels of Karatsuba turn a product of blocks into nine products of half-words.
#pragma once

#include <wasm_simd128.h>

#include "kernel/binary/spread.h"

#define HAS_CARRYLESS_MULTIPLIER 0

#define BIT_CLASS(place) {EVERY_FOURTH_BIT << (place), EVERY_FOURTH_BIT << (place)}

// Volatile, because engines load a vector faster than they build a constant one.
static const volatile block BIT_CLASSES[4] = {BIT_CLASS(0), BIT_CLASS(1), BIT_CLASS(2),
                                              BIT_CLASS(3)};

// The products of the low words' lower halves and of their upper halves. Each operand splits into
// four classes of bits, by their places modulo 4, so at most 8 terms meet. Inlined copies would
// make V8 spill most of the partial products.
XL_OUTLINE block multiply_halves(block a, block b) {
  const block classes[4] = {BIT_CLASSES[0], BIT_CLASSES[1], BIT_CLASSES[2], BIT_CLASSES[3]};
  block products = {};
  XL_UNROLL
  for (unsigned place = 0; place < 4; place++) {
    block sum = {};
    XL_UNROLL
    for (unsigned i = 0; i < 4; i++) {
      const block left = a & classes[i];
      const block right = b & classes[(place - i) % 4];
      sum ^= (block)wasm_u64x2_extmul_low_u32x4((v128_t)left, (v128_t)right);
    }
    products |= sum & classes[place];
  }
  return products;
}

// The sum of each word's halves, as the two halves of the low word.
XL_INLINE block sums_of_halves(block a) {
  const quarters sums = (quarters)(a ^ a >> 32);
  return (block)__builtin_shufflevector(sums, sums, 0, 2, 0, 2);
}

// The product of the low words, given in the low word of `sums` that of the sums of their halves.
XL_INLINE block complete_product(block a, block b, block sums) {
  const block halves = multiply_halves(a, b);
  const quarters middle = (quarters)(sums ^ sum_of_words(halves));
  return halves ^ (block)__builtin_shufflevector(middle, (quarters){}, 4, 0, 1, 4);
}

XL_INLINE block multiply_low_words(block a, block b) {
  return complete_product(a, b, multiply_halves(sums_of_halves(a), sums_of_halves(b)));
}

XL_INLINE block_product multiply_blocks(block a, block b) {
  const block sums = multiply_halves(sums_of_halves(a), sums_of_halves(b));
  const block low = complete_product(a, b, sums);
  const block high = complete_product(straddle(a, a), straddle(b, b), straddle(sums, sums));
  const block middle = multiply_low_words(sum_of_words(a), sum_of_words(b));
  return (block_product){low, middle ^ low ^ high, high};
}
