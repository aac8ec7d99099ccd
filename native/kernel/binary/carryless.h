// Products and squares for kernels with a carry-less multiplier.
#pragma once

#include "kernel/binary/block.h"

#define HAS_CARRYLESS_MULTIPLIER 1

// The kernel's instruction: in each lane, the product of the high words or of the low ones.
XL_INLINE block_lanes carryless_product(block_lanes a, block_lanes b, bool of_high_words);

XL_INLINE block_lanes multiply_low_words(block_lanes a, block_lanes b) {
  return carryless_product(a, b, false);
}

XL_INLINE block_lanes multiply_high_words(block_lanes a, block_lanes b) {
  return carryless_product(a, b, true);
}

// Karatsuba.
XL_INLINE block_product multiply_blocks(block_lanes a, block_lanes b) {
  block_lanes low = multiply_low_words(a, b);
  block_lanes high = multiply_high_words(a, b);
  block_lanes sums = multiply_low_words(sum_of_words(a), sum_of_words(b));
  return (block_product){low, sums ^ low ^ high, high};
}

XL_INLINE block_lanes square_low_word(block_lanes a) { return multiply_low_words(a, a); }

XL_INLINE block_lanes square_high_word(block_lanes a) { return multiply_high_words(a, a); }
