// Moves of words, for the kernels in which `block_lanes` is one block.
#pragma once

#include "kernel/binary/block.h"

XL_INLINE block in_first_lane(block a) { return a; }

XL_INLINE block first_lane(block a) { return a; }

XL_INLINE block straddle(block below, block above) {
  return __builtin_shufflevector(below, above, 1, 2);
}

XL_INLINE block sum_of_words(block a) {
  return a ^ (block)__builtin_shufflevector((quarters)a, (quarters)a, 2, 3, 0, 1);
}
