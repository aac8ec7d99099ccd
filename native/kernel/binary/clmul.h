// Products by PCLMULQDQ.
#pragma once

#include "kernel/binary/block.h"

#define HAS_CARRYLESS_MULTIPLIER 1

typedef long long clmul_operand __attribute__((vector_size(16)));

XL_INLINE block multiply_low_words(block a, block b) {
  return (block)__builtin_ia32_pclmulqdq128((clmul_operand)a, (clmul_operand)b, 0x00);
}

XL_INLINE block multiply_high_words(block a, block b) {
  return (block)__builtin_ia32_pclmulqdq128((clmul_operand)a, (clmul_operand)b, 0x11);
}

// Karatsuba.
XL_INLINE block_product multiply_blocks(block a, block b) {
  block low = multiply_low_words(a, b);
  block high = multiply_high_words(a, b);
  block sums = multiply_low_words(sum_of_words(a), sum_of_words(b));
  return (block_product){low, sums ^ low ^ high, high};
}

XL_INLINE block square_low_word(block a) { return multiply_low_words(a, a); }

XL_INLINE block square_high_word(block a) { return multiply_high_words(a, a); }
