// SIMD128 vectors, and barriers that keep Clang from undoing how they are used.
#pragma once

#include <stdint.h>

#include "base/compiler.h"

typedef uint64_t word_pair __attribute__((vector_size(16)));
typedef double double_pair __attribute__((vector_size(16)));

// Hides a value. Clang would merge shifts and adds into i64x2.mul, which x86 engines emulate
// slowly.
XL_INLINE word_pair pair_opaque(word_pair value) {
  __asm__("" : "+r"(value));
  return value;
}

// Finishes a value here. Clang would put its computation off until the first use.
XL_INLINE word_pair pair_pinned(word_pair value) {
  __asm__ volatile("" : "+r"(value));
  return value;
}

// Two loads and a shuffle are faster than a load into a lane. One wide load would have to wait for
// both words to reach the cache.
XL_INLINE word_pair load_words(const volatile uint64_t *first, const volatile uint64_t *second) {
  return __builtin_shufflevector(pair_opaque((word_pair){*first}),
                                 pair_opaque((word_pair){*second}), 0, 2);
}

XL_INLINE double_pair doubles_pinned(double_pair value) {
  return (double_pair)pair_pinned((word_pair)value);
}

// An anchor is the bits of 1.5 * 2^e. This is limb * 2^(e - 52), exactly, for |limb| < 2^51.
XL_INLINE double_pair anchored_value(word_pair limb, word_pair anchor) {
  return doubles_pinned((double_pair)(limb + anchor) - (double_pair)anchor);
}

// Volatile, so that a word is loaded where it is used, and is neither extracted from a vector nor
// kept in a register that is then spilled.
XL_INLINE uint64_t word_at(const word_pair *a, int lane) {
  return ((const volatile uint64_t *)a)[lane];
}
