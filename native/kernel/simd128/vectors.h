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
