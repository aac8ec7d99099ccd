// What every binary-field kernel provides: products of polynomials over GF(2), in constant time.
// Bit i of a word is the coefficient of z^i, and a block is two words.
#pragma once

#include "base/lookup.h"

typedef uint64_t block __attribute__((vector_size(16)));

// The polynomial low + middle * z^64 + high * z^128.
typedef struct {
  block low;
  block middle;
  block high;
} block_product;

XL_INLINE block_product multiply_blocks(block a, block b);
XL_INLINE block multiply_low_words(block a, block b);
XL_INLINE block square_low_word(block a);
XL_INLINE block square_high_word(block a);
// A kernel also defines HAS_CARRYLESS_MULTIPLIER. If that is 1, a product of words is cheaper than
// a few shifts, and the kernel has multiply_high_words too.

// Lane i of the result is lane `from` i of (a, b). GCC has Clang's builtin only since version 12.
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

// A block as four half-words.
typedef uint32_t quarters __attribute__((vector_size(16)));

// The high word of `below`, then the low word of `above`.
XL_INLINE block straddle(block below, block above) { return SHUFFLE(below, above, 1, 2); }

// The sum of a block's two words, in both places.
XL_INLINE block sum_of_words(block a) {
  return a ^ (block)SHUFFLE((quarters)a, (quarters)a, 2, 3, 0, 1);
}

// Every fourth bit. In an integer product of two such patterns, carries stay in the gaps as long
// as fewer than 16 terms meet in one place.
#define EVERY_FOURTH_BIT UINT64_C(0x1111111111111111)
