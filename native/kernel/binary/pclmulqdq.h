// The 128-bit carry-less multiplication of x86-64.
#pragma once

#include "kernel/binary/block.h"

typedef long long clmul_operand __attribute__((vector_size(16)));

XL_INLINE block pclmulqdq(block a, block b, bool of_high_words) {
  if (of_high_words) {
    return (block)__builtin_ia32_pclmulqdq128((clmul_operand)a, (clmul_operand)b, 0x11);
  }
  return (block)__builtin_ia32_pclmulqdq128((clmul_operand)a, (clmul_operand)b, 0x00);
}
