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

XL_INLINE double_pair doubles_pinned(double_pair value) {
  return (double_pair)pair_pinned((word_pair)value);
}
