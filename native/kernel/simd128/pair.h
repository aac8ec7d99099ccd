// Two elements of kernel/signed/fold.h in SIMD128 vectors. It is the method of column.h with all
// but the wrapping products vectorised: those stay scalar, so that both units work side by side.
#pragma once

#include "kernel/signed/fold.h"

typedef uint64_t word_pair __attribute__((vector_size(16)));
typedef double double_pair __attribute__((vector_size(16)));

typedef struct {
  word_pair limb[FP_LIMBS];
} pair;

// Engines rebuild a vector literal at each use, which costs more than a load.
typedef struct {
  word_pair convert_bias;
  double_pair convert_offset;
  double_pair rounder;
  double_pair fold;
  word_pair column_bias[FP_LIMBS];
  word_pair carry_bias[FP_LIMBS];
  word_pair mask[FP_LIMBS];
  word_pair unbias[FP_LIMBS];
} pair_constants;

static const volatile pair_constants PAIR = PAIR_CONSTANTS;

// Stops Clang from merging shifts and adds back into i64x2.mul, which x86 engines emulate slowly.
XL_INLINE word_pair pair_opaque(word_pair value) {
  __asm__("" : "+r"(value));
  return value;
}

XL_INLINE word_pair times_constant(word_pair value, int64_t factor) {
  word_pair sum = (factor & 1) != 0 ? value : (word_pair){0};
  XL_UNROLL
  for (int bit = 1; bit < 21; bit++) {
    if (((factor >> bit) & 1) != 0) {
      sum += pair_opaque(value << bit);
    }
  }
  return sum;
}

// SIMD128 cannot convert 64-bit integers. Without its two low bits, a limb within +-2^53 fits the
// mantissa of 1.5. The result is limb / 2^54, with the limb off by at most 2.
XL_INLINE double_pair rough_value(word_pair limb) {
  return (double_pair)((limb + PAIR.convert_bias) >> 2) - PAIR.convert_offset;
}

// Only logical shifts are fast, so `biased` holds each limb plus 2^63 plus half its range.
XL_INLINE void pair_carry_biased(pair *r, const word_pair biased[FP_LIMBS]) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    word_pair carry = biased[limb_below(k)] >> limb_width(limb_below(k));
    r->limb[k] = (biased[k] & PAIR.mask[k]) - PAIR.unbias[k] + times_constant(carry, carry_fold(k));
  }
}

// Volatile, so that the words are loaded and not extracted from a vector, which is slower.
XL_INLINE void load_lane(uint64_t words[FP_LIMBS], const pair *a, int lane) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    words[k] = ((const volatile uint64_t *)&a->limb[k])[lane];
  }
}

XL_INLINE void wrapping_columns(volatile uint64_t columns[FP_LIMBS], const pair *a, const pair *b,
                                int lane, bool is_square) {
  uint64_t x[FP_LIMBS];
  uint64_t y[FP_LIMBS];
  load_lane(x, a, lane);
  if (is_square) {
    memcpy(y, x, sizeof y);
  } else {
    load_lane(y, b, lane);
  }
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    uint64_t sum = 0;
    XL_UNROLL
    for (int i = 0; i < FP_LIMBS; i++) {
      int j = (k + FP_LIMBS - i) % FP_LIMBS;
      if (!is_square || i <= j) {
        int64_t repeats = is_square && i < j ? 2 : 1;
        sum += xl_opaque(x[i] * (uint64_t)(repeats * term_excess(i, j))) *
               xl_opaque(y[j] * (uint64_t)term_fold(i, j));
      }
    }
    columns[k] = sum;
  }
}

XL_INLINE void rounded_columns(word_pair rounded[FP_LIMBS], const pair *a, const pair *b,
                               bool is_square) {
  double_pair x[FP_LIMBS];
  double_pair y[FP_LIMBS];
  double_pair wrapped[FP_LIMBS];
  const double_pair fold = PAIR.fold;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    x[k] = rough_value(a->limb[k]);
    y[k] = is_square ? x[k] : rough_value(b->limb[k]);
    wrapped[k] = y[k] * fold;
  }
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    double_pair sum = (is_square && k > 0 ? x[0] + x[0] : x[0]) * y[k];
    XL_UNROLL
    for (int i = 1; i < FP_LIMBS; i++) {
      int j = (k + FP_LIMBS - i) % FP_LIMBS;
      if (!is_square || i <= j) {
        double_pair left = term_excess(i, j) == 2 ? x[i] + x[i] : x[i];
        sum += (is_square && i < j ? left + left : left) * (i <= k ? y[j] : wrapped[j]);
      }
    }
    rounded[k] = (word_pair)(sum + PAIR.rounder);
  }
}

XL_INLINE void multiply_pair(pair *r, const pair *a, const pair *b, bool is_square) {
  static volatile uint64_t exact[2][FP_LIMBS];
  wrapping_columns(exact[0], a, b, 0, is_square);
  wrapping_columns(exact[1], a, b, 1, is_square);
  word_pair rounded[FP_LIMBS];
  rounded_columns(rounded, a, b, is_square);
  word_pair biased[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    word_pair low = (word_pair){exact[0][k], exact[1][k]} - (rounded[k] << COLUMN_GRID);
    word_pair high = rounded[limb_below(k)] << (COLUMN_GRID - limb_width(limb_below(k)));
    // The bias also takes out the rounder's own bits, which `high` still holds.
    biased[k] = low + PAIR.column_bias[k] + times_constant(high, carry_fold(k));
  }
  pair_carry_biased(r, biased);
}

XL_OUTLINE void pair_mul(pair *r, const pair *a, const pair *b) { multiply_pair(r, a, b, false); }

XL_OUTLINE void pair_sqr(pair *r, const pair *a) { multiply_pair(r, a, a, true); }

// Both factors are below SMALL_FACTOR in magnitude, so no limb passes 2^62.
XL_INLINE void pair_scale_small(pair *r, const pair *a, int32_t first, int32_t second) {
  const word_pair factors = {(uint64_t)first, (uint64_t)second};
  word_pair biased[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    biased[k] = a->limb[k] * factors + PAIR.carry_bias[k];
  }
  pair_carry_biased(r, biased);
}
