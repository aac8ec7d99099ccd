// What every binary-field kernel provides: products of polynomials over GF(2), in constant time.
// Bit i of a word is the coefficient of z^i, and a block is two words.
#pragma once

#include "base/lookup.h"

// How many unrelated blocks the kernel works on at once. A kernel with two sets this first.
#ifndef BLOCK_LANES
#define BLOCK_LANES 1
#endif

typedef uint64_t block __attribute__((vector_size(16)));
typedef uint64_t block_lanes __attribute__((vector_size(16 * BLOCK_LANES)));

// The polynomial low + middle * z^64 + high * z^128.
typedef struct {
  block_lanes low;
  block_lanes middle;
  block_lanes high;
} block_product;

// These act on each lane separately.
XL_INLINE block_product multiply_blocks(block_lanes a, block_lanes b);
XL_INLINE block_lanes multiply_low_words(block_lanes a, block_lanes b);
XL_INLINE block_lanes square_low_word(block_lanes a);
XL_INLINE block_lanes square_high_word(block_lanes a);
// The high word of `below`, then the low word of `above`.
XL_INLINE block_lanes straddle(block_lanes below, block_lanes above);
// The sum of a block's two words, in both places.
XL_INLINE block_lanes sum_of_words(block_lanes a);
// A kernel also defines HAS_CARRYLESS_MULTIPLIER. If that is 1, a product of words is cheaper than
// a few shifts, and the kernel has multiply_high_words too.

// Leaves anything at all in the second lane.
XL_INLINE block_lanes in_first_lane(block a);
XL_INLINE block first_lane(block_lanes a);
// A kernel with two lanes has in_both_lanes and second_lane too.

// A block as four half-words.
typedef uint32_t quarters __attribute__((vector_size(16)));

// Every fourth bit. In an integer product of two such patterns, carries stay in the gaps as long
// as fewer than 16 terms meet in one place.
#define EVERY_FOURTH_BIT UINT64_C(0x1111111111111111)
