// The table of kernel/contract.h. It holds each byte of its sixteen elements in one vector, so a
// swizzle reads that byte for all four lanes. A swizzle is a permute within a register.
#pragma once

#include "kernel/simd128/lanes.h"

#define HAS_GATHER

typedef int8_t byte_vector __attribute__((vector_size(16)));

typedef struct {
  byte_vector byte[FP_LIMBS][sizeof(fp_limb)];
} fp4_table;

XL_LOCAL void fp4_pack_table(fp4_table *r, const fp elements[16]) {
  for (size_t i = 0; i < 16; i++) {
    fp carried;
    fp_carry(&carried, &elements[i]);
    for (size_t n = 0; n < sizeof carried; n++) {
      r->byte[n / sizeof(fp_limb)][n % sizeof(fp_limb)][i] = ((const int8_t *)&carried)[n];
    }
  }
}

// Four bytes of each lane's element. Selector n has the indices in byte n of each 32-bit word.
XL_INLINE xl_vector gather_words(const byte_vector rows[4], const xl_vector selectors[4]) {
  byte_vector words = {};
  XL_UNROLL
  for (int n = 0; n < 4; n++) {
    words |= __builtin_wasm_swizzle_i8x16(rows[n], (byte_vector)selectors[n]);
  }
  return (xl_vector)words;
}

XL_OUTLINE void fp4_gather(fp4 *r, const fp4_table *table, const uint32_t indices[4]) {
  // An index out of range gives 0.
  const xl_vector flipped = ~(xl_vector){indices[0], indices[1], indices[2], indices[3]} & 255;
  const xl_vector selectors[4] = {~flipped, ~(flipped << 8), ~(flipped << 16), ~(flipped << 24)};
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    const xl_vector low = gather_words(&table->byte[k][0], selectors);
    const xl_vector high = gather_words(&table->byte[k][4], selectors);
    r->half[0].limb[k] = (word_pair)__builtin_shufflevector(low, high, 0, 4, 1, 5);
    r->half[1].limb[k] = (word_pair)__builtin_shufflevector(low, high, 2, 6, 3, 7);
  }
}
