// GF(2^m) as the field `fe` that the models compute in. All of it is constant-time, and a result
// may alias an operand.
#pragma once

#include "base/bytes.h"
#include "field/binary/wide.h"
#include "integer/int.h"

static const fe FE_ZERO = {};
static const fe FE_ONE = {{{1}}};

// A product is inlined only where it is short enough for a call to show.
#if HAS_CARRYLESS_MULTIPLIER && FIELD_BITS <= 256
#define FE_PRODUCT XL_INLINE
#else
#define FE_PRODUCT XL_OUTLINE
#endif

XL_INLINE void fe_add(fe *r, const fe *a, const fe *b) {
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r->block[i] = a->block[i] ^ b->block[i];
  }
}

// Adds bit 0 of `bit`.
XL_INLINE void fe_add_bit(fe *r, uint64_t bit) { r->block[0] ^= (block){bit & 1}; }

XL_INLINE void fe_copy_if(fe *r, const fe *a, xl_mask condition) {
  xl_copy_if(r, a, sizeof *r, condition);
}

FE_PRODUCT void fe_mul(fe *r, const fe *a, const fe *b) {
  wide product = {};
  wide_add_product(&product, a, b);
  wide_reduce(r, &product);
}

// ab + c^2, with one reduction.
FE_PRODUCT void fe_mul_add_sqr(fe *r, const fe *a, const fe *b, const fe *c) {
  wide sum = {};
  wide_add_product(&sum, a, b);
  wide_add_square(&sum, c);
  wide_reduce(r, &sum);
}

XL_INLINE void fe_sqr(fe *r, const fe *a) {
  wide square = {};
  wide_add_square(&square, a);
  wide_reduce(r, &square);
}

// fe_mul as a call, for code outside the inner loops.
XL_OUTLINE void fe_times(fe *r, const fe *a, const fe *b) { fe_mul(r, a, b); }

// a^(2^times)
XL_OUTLINE void fe_sqr_times(fe *r, const fe *a, unsigned times) {
  fe power = *a;
  for (unsigned i = 0; i < times; i++) {
    fe_sqr(&power, &power);
  }
  *r = power;
}

// The inverse, or 0 for 0, by Itoh and Tsujii's chain. With t(k) = a^(2^k - 1), the inverse is
// t(m - 1)^2, and t(j + k) = t(j)^(2^k) * t(k).
XL_OUTLINE void fe_invert(fe *r, const fe *a) {
  const unsigned goal = FIELD_BITS - 1;
  fe power = *a;
  for (int bit = 30 - __builtin_clz(goal); bit >= 0; bit--) {
    fe shifted;
    fe_sqr_times(&shifted, &power, goal >> (bit + 1));
    fe_times(&power, &power, &shifted);
    if ((goal >> bit) & 1) {
      fe_sqr_times(&power, &power, 1);
      fe_times(&power, &power, a);
    }
  }
  fe_sqr_times(r, &power, 1);
}

// The representative below z^m.
XL_INLINE void fe_canonical(fe *r, const fe *a) {
  const unsigned top_word = (FE_WORDS - 1) % 2;
  const block excess = (block){a->block[FE_BLOCKS - 1][top_word]} >> (64 - SPARE_BITS);
  wide sum = {};
  wide_add_element(&sum, a);
  sum.column[2 * (FE_BLOCKS - 1)][top_word] &= UINT64_MAX >> SPARE_BITS;
  XL_UNROLL
  for (unsigned i = 0; i < XL_COUNT(TAIL_EXPONENTS); i++) {
    wide_add_shifted(&sum, in_first_lane(excess), TAIL_EXPONENTS[i]);
  }
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    r->block[i] = first_lane(wide_block_at(&sum, 2 * i));
  }
}

XL_LOCAL xl_mask fe_is_zero(const fe *a) {
  fe canonical;
  fe_canonical(&canonical, a);
  block any = {};
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    any |= canonical.block[i];
  }
  return xl_mask_if_zero(any[0] | any[1]);
}

XL_LOCAL xl_mask fe_equals(const fe *a, const fe *b) {
  fe difference;
  fe_add(&difference, a, b);
  return fe_is_zero(&difference);
}

static_assert(sizeof(fe) <= sizeof(xl_int), "an element must fit an integer");

// Returns whether the integer was below 2^m. If not, its low m bits are taken.
XL_OUTLINE xl_mask fe_from_int(fe *r, const xl_int *a) {
  xl_int truncated = *a;
  xl_int_truncate(&truncated, FIELD_BITS);
  memcpy(r, &truncated, sizeof *r);
  return ~xl_int_is_less(&truncated, a);
}

XL_OUTLINE void fe_to_int(xl_int *r, const fe *a) {
  fe canonical;
  fe_canonical(&canonical, a);
  *r = (xl_int){};
  memcpy(r, &canonical, sizeof canonical);
}

// The trace is linear, so it is the parity of the bits i with Tr(z^i) = 1. Returns 0 or 1.
XL_INLINE uint64_t fe_trace(const fe *a) {
  static const fe TRACE_BITS = FIELD_TRACE_BITS;
  block sum = {};
  XL_UNROLL
  for (unsigned i = 0; i < FE_BLOCKS; i++) {
    sum ^= a->block[i] & TRACE_BITS.block[i];
  }
  return (uint64_t)__builtin_parityll(sum[0] ^ sum[1]);
}
