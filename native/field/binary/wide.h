// Elements of GF(2^m) = GF(2)[z] / (z^m + r(z)), their double-length products, and reduction.
// The generator defines FIELD_BITS as m, and TAIL_EXPONENTS as the exponents of r, highest first.
#pragma once

#include "kernel/binary/block.h"

enum {
  FE_BYTES = (FIELD_BITS + 7) / 8,
  FE_WORDS = (FIELD_BITS + 63) / 64,
  FE_BLOCKS = (FE_WORDS + 1) / 2,
  SPARE_BITS = 64 * FE_WORDS - FIELD_BITS,
};

// Any polynomial of FE_WORDS words, so not yet below z^m. An odd word count leaves a zero word.
typedef struct {
  block block[FE_BLOCKS];
} fe;

// An element in each of the kernel's lanes. Products and reduction act on all lanes alike.
typedef struct {
  block_lanes block[FE_BLOCKS];
} fe_lanes;

XL_INLINE fe_lanes fe_in_first_lane(const fe *a) {
  fe_lanes r;
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r.block[i] = in_first_lane(a->block[i]);
  }
  return r;
}

// The sum of column[k] * z^(64k), below z^(128 * FE_WORDS). Columns overlap by a word, so that
// terms are added where they fall and are aligned only once. With the loops unrolled, the compiler
// keeps the columns in registers and drops those that are zero.
enum { WIDE_COLUMNS = 4 * FE_BLOCKS + 1 };
typedef struct {
  block_lanes column[WIDE_COLUMNS];
} wide;

// Adds a * z^exponent, for a constant exponent.
XL_INLINE void wide_add_shifted(wide *r, block_lanes a, unsigned exponent) {
  r->column[exponent / 64] ^= a << exponent % 64;
  if (exponent % 64 != 0) {
    r->column[exponent / 64 + 1] ^= a >> (64 - exponent % 64);
  }
}

XL_INLINE void wide_add_element(wide *r, const fe *a) {
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r->column[2 * i] ^= in_first_lane(a->block[i]);
  }
}

XL_INLINE void wide_add_block_product(wide *r, block_product product, unsigned position) {
  r->column[2 * position] ^= product.low;
  r->column[2 * position + 1] ^= product.middle;
  r->column[2 * position + 2] ^= product.high;
}

XL_INLINE bool has_high_word(unsigned index) { return 2 * index + 1 < FE_WORDS; }

// Karatsuba on each pair of blocks: a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j.
XL_INLINE void wide_add_products(wide *r, const fe_lanes *a, const fe_lanes *b) {
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    const block_product diagonal =
        has_high_word(i) ? multiply_blocks(a->block[i], b->block[i])
                         : (block_product){.low = multiply_low_words(a->block[i], b->block[i])};
    XL_UNROLL
    for (unsigned j = 0; j < FE_BLOCKS; j++) {
      wide_add_block_product(r, diagonal, i + j);
      if (j < i) {
        wide_add_block_product(
            r, multiply_blocks(a->block[i] ^ a->block[j], b->block[i] ^ b->block[j]), i + j);
      }
    }
  }
}

XL_INLINE void wide_add_squares(wide *r, const fe_lanes *a) {
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r->column[4 * i] ^= square_low_word(a->block[i]);
    if (has_high_word(i)) {
      r->column[4 * i + 2] ^= square_high_word(a->block[i]);
    }
  }
}

// Words `index` and `index` + 1.
XL_INLINE block_lanes wide_block_at(const wide *a, unsigned index) {
  const block_lanes below = index > 0 ? a->column[index - 1] : (block_lanes){};
  return a->column[index] ^ straddle(below, a->column[index + 1]);
}

// Adds excess * z^(128 * position) * r(z) * z^SPARE_BITS.
XL_INLINE void wide_fold(wide *r, block_lanes excess, unsigned position) {
#if HAS_CARRYLESS_MULTIPLIER && defined(FOLD_WORD)
  const block_lanes factor = (block_lanes){} + FOLD_WORD;
  r->column[2 * position] ^= multiply_low_words(excess, factor);
  if (has_high_word(position)) {
    r->column[2 * position + 1] ^= multiply_high_words(excess, factor);
  }
#else
  XL_UNROLL
  for (unsigned i = 0; i < XL_COUNT(TAIL_EXPONENTS); i++) {
    wide_add_shifted(r, excess, 128 * position + SPARE_BITS + TAIL_EXPONENTS[i]);
  }
#endif
}

// Uses z^(64 * FE_WORDS) = r(z) * z^SPARE_BITS on each upper block, from the top down. The
// generator checks that every block lands wholly below itself, so one pass is enough.
XL_INLINE void wide_reduce_lanes(fe_lanes *r, wide *a) {
  XL_UNROLL
  for (unsigned done = 0; done < FE_BLOCKS; done++) {
    const unsigned i = FE_BLOCKS - 1 - done;
    wide_fold(a, wide_block_at(a, FE_WORDS + 2 * i), i);
  }
  const block_lanes ones = ~(block_lanes){};
  const block_lanes low_words = straddle(ones, (block_lanes){});
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r->block[i] = wide_block_at(a, 2 * i) & (has_high_word(i) ? ones : low_words);
  }
}

// The three functions below are for a lone element, which takes the first lane.
XL_INLINE void wide_add_product(wide *r, const fe *a, const fe *b) {
  const fe_lanes left = fe_in_first_lane(a);
  const fe_lanes right = fe_in_first_lane(b);
  wide_add_products(r, &left, &right);
}

XL_INLINE void wide_add_square(wide *r, const fe *a) {
  const fe_lanes operand = fe_in_first_lane(a);
  wide_add_squares(r, &operand);
}

XL_INLINE void wide_reduce(fe *r, wide *a) {
  fe_lanes reduced;
  wide_reduce_lanes(&reduced, a);
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r->block[i] = first_lane(reduced.block[i]);
  }
}
