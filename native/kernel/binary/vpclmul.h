// Products by VPCLMULQDQ, one in each half of an AVX2 register.
#pragma once

#define BLOCK_LANES 2

#include "kernel/binary/carryless.h"
#include "kernel/binary/pclmulqdq.h"

XL_INLINE block_lanes in_first_lane(block a) {
  return (block_lanes)_mm256_castsi128_si256((__m128i)a);
}

XL_INLINE block_lanes in_both_lanes(block first, block second) {
  return (block_lanes)_mm256_inserti128_si256((__m256i)in_first_lane(first), (__m128i)second, 1);
}

XL_INLINE block first_lane(block_lanes a) { return (block)_mm256_castsi256_si128((__m256i)a); }

XL_INLINE block second_lane(block_lanes a) {
  return (block)_mm256_extracti128_si256((__m256i)a, 1);
}

XL_INLINE block_lanes straddle(block_lanes below, block_lanes above) {
  return __builtin_shufflevector(below, above, 1, 4, 3, 6);
}

// For a shuffle of whole words GCC picks VPERMQ, which can cross lanes and is slower.
XL_INLINE block_lanes sum_of_words(block_lanes a) {
  return a ^ (block_lanes)_mm256_shuffle_epi32((__m256i)a, _MM_SHUFFLE(1, 0, 3, 2));
}

XL_INLINE block_lanes carryless_product(block_lanes a, block_lanes b, bool of_high_words) {
#ifdef XL_EMULATE_NEWER_X86
  // Valgrind cannot execute the 256-bit form. The barrier keeps a compiler from rebuilding it.
  const block first = pclmulqdq(first_lane(a), first_lane(b), of_high_words);
  const block second = pclmulqdq(second_lane(a), second_lane(b), of_high_words);
  return in_both_lanes(first, (block)xl_vector_opaque((xl_vector)second));
#else
  if (of_high_words) {
    return (block_lanes)_mm256_clmulepi64_epi128((__m256i)a, (__m256i)b, 0x11);
  }
  return (block_lanes)_mm256_clmulepi64_epi128((__m256i)a, (__m256i)b, 0x00);
#endif
}
