// Two elements in SIMD128 vectors, and the columns of their two products. It is the method of
// columns.h with all but the wrapping products vectorised: those stay scalar, so that both units
// work side by side. The header for the prime's shape defines `reduce_pair`.
#pragma once

#include "base/wipe.h"
#include "kernel/simd128/columns.h"
#include "kernel/simd128/vectors.h"

typedef struct {
  word_pair limb[FP_LIMBS];
} pair;

// The magnitudes that kernel/contract.h allows a product, and one in a ladder's step.
enum { ANY_OPERAND = 4, STEP_OPERAND = 2 };

// Engines rebuild a vector literal at each use, which costs more than a load. Each mention of PAIR
// is one load, so a constant that is used again is kept in a variable.
static const volatile struct {
  word_pair convert_bias;
  word_pair convert_exponent;
  double_pair convert_offset;
  word_pair anchor; // 1.5 / 2^CONVERT_SHIFT
  double_pair rounder;
  double_pair fold;
} PAIR = PAIR_CONSTANTS;

// For 0 <= factor < 2^21, by its non-adjacent form.
XL_INLINE word_pair times_constant(word_pair value, int64_t factor) {
  const int64_t triple = 3 * factor;
  const int64_t added = factor < 4 ? factor : (triple & ~factor) >> 1;
  const int64_t subtracted = added - factor;
  word_pair sum = {};
  XL_UNROLL
  for (int bit = 0; bit < 22; bit++) {
    if ((((added | subtracted) >> bit) & 1) != 0) {
      const word_pair term = bit == 0 ? value : pair_opaque(value << bit);
      sum = ((added >> bit) & 1) != 0 ? sum + term : sum - term;
    }
  }
  return sum;
}

// SIMD128 cannot convert 64-bit integers. Rounded to a multiple of 2^CONVERT_SHIFT, a limb fits the
// mantissa of 1.5, and the result is limb / 2^(52 + CONVERT_SHIFT). The bias brings the bits of 1.5
// with it, unless the shift leaves no room for them.
XL_INLINE double_pair rough_value(word_pair limb, word_pair bias, word_pair exponent,
                                  double_pair offset) {
  const word_pair shifted = (limb + bias) >> CONVERT_SHIFT;
  return doubles_pinned((double_pair)(CONVERT_SHIFT > 2 ? shifted + exponent : shifted) - offset);
}

// Whether limb k is so far below 2^51 at this magnitude that it can do without the shift.
XL_INLINE bool skips_shift(int k, int64_t magnitude) {
  return CONVERT_SHIFT > 0 && magnitude << limb_width(k) <= INT64_C(1) << 51;
}

XL_INLINE double_pair doubled_if(double_pair a, bool condition) { return condition ? a + a : a; }

// rough_column for a pair, which doubles by adding so as to load no constant.
XL_INLINE word_pair rounded_column(int k, const double_pair x[FP_LIMBS],
                                   const double_pair y[FP_LIMBS], double_pair fold,
                                   double_pair rounder, bool is_square) {
  double_pair sum = {-0.0, -0.0};
  XL_UNROLL
  for (int i = 0; i < FP_LIMBS; i++) {
    const int j = partner_limb(k, i);
    if (is_term(i, j, is_square)) {
      const int doublings = term_doublings(i, j, is_square);
      const double_pair folded = i > k ? y[j] * fold : y[j];
      sum += doubled_if(x[i], doublings > 0) * doubled_if(folded, doublings > 1);
    }
  }
  return (word_pair)(sum + rounder);
}

// These stores fix the order of the work, as in columns.h. It alternates scalar and vector work, so
// that the processor overlaps them.
typedef struct {
  word_pair rounded[PRODUCT_COLUMNS];
  uint64_t exact[2][PRODUCT_COLUMNS];
} pair_columns;

static_assert(sizeof(pair_columns) <= XL_SCRATCH_BYTES, "the columns must fit the scratch");
static volatile pair_columns *const pending = (pair_columns *)xl_scratch;

// Column k less its rounded sum: signed, and below 2^63. The rounder's own bits shift out.
XL_INLINE word_pair pending_low(int k, word_pair rounded) {
  return load_words(&pending->exact[0][k], &pending->exact[1][k]) - (rounded << COLUMN_GRID);
}

// What column k passes up, plus the rounder's own bits, which the next column's bias takes out.
XL_INLINE word_pair pending_high(int k, word_pair rounded) {
  return rounded << (COLUMN_GRID - column_width(k));
}

// Two operands where they lie: side by side in a pair, or apart in two elements.
typedef struct {
  const uint64_t *words[2];
  size_t stride;
} operands;

XL_INLINE operands from_pair(const pair *a) {
  const uint64_t *words = (const uint64_t *)a->limb;
  return (operands){{words, words + 1}, 2};
}

XL_INLINE operands from_elements(const fp *first, const fp *second) {
  return (operands){{(const uint64_t *)first->limb, (const uint64_t *)second->limb}, 1};
}

XL_INLINE uint64_t operand_word(operands a, int k, int lane) {
  return ((const volatile uint64_t *)a.words[lane])[a.stride * k];
}

XL_INLINE word_pair operand_limb(operands a, int k) {
  if (a.stride == 2) {
    return ((const word_pair *)a.words[0])[k];
  }
  return load_words(&a.words[0][k], &a.words[1][k]);
}

// The wrapping product of one lane, ready to be summed a column at a time.
typedef struct {
  operands a;
  const uint64_t *b;
  int lane;
  bool is_square;
} lane_product;

// The lane's words of b go into `words`, which stay in registers.
XL_INLINE lane_product begin_lane(uint64_t words[FP_LIMBS], operands a, operands b, int lane,
                                  bool is_square) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    words[k] = operand_word(b, k, lane);
  }
  return (lane_product){a, words, lane, is_square};
}

XL_INLINE void sum_exactly(const lane_product *p, int k) {
  pending->exact[p->lane][k] =
      exact_column(k, p->a.words[p->lane], p->a.stride, true, p->b, p->is_square);
}

// Sums the second lane's columns on the way, each a little before it is needed.
XL_INLINE void reduce_pair(pair *r, const lane_product *second);

// The first lane's products overlap the doubles, and the second lane's overlap the reduction.
// `magnitude` bounds both operands.
XL_INLINE void multiply_pair(pair *r, operands a, operands b, bool is_square, int magnitude) {
  double_pair x[FP_LIMBS];
  double_pair y[FP_LIMBS];
  uint64_t words[FP_LIMBS];
  const word_pair bias = PAIR.convert_bias;
  const word_pair exponent = CONVERT_SHIFT > 2 ? PAIR.convert_exponent : bias;
  const double_pair offset = PAIR.convert_offset;
  // The top limb is the narrowest.
  const word_pair anchor = skips_shift(FP_LIMBS - 1, magnitude) ? PAIR.anchor : bias;
  const lane_product first = begin_lane(words, a, b, 0, is_square);
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    if (skips_shift(k, magnitude)) {
      x[k] = anchored_value(operand_limb(a, k), anchor);
      y[k] = is_square ? x[k] : anchored_value(operand_limb(b, k), anchor);
    } else {
      x[k] = rough_value(operand_limb(a, k), bias, exponent, offset);
      y[k] = is_square ? x[k] : rough_value(operand_limb(b, k), bias, exponent, offset);
    }
  }
  const double_pair fold = TERMS_WRAP ? PAIR.fold : offset;
  const double_pair rounder = PAIR.rounder;
  XL_UNROLL
  for (int k = PRODUCT_COLUMNS - 1; k >= 0; k--) {
    sum_exactly(&first, PRODUCT_COLUMNS - 1 - k);
    pending->rounded[k] = rounded_column(k, x, y, fold, rounder, is_square);
  }
  const lane_product second = begin_lane(words, a, b, 1, is_square);
  // The result may be an operand, which the reduction still reads.
  pair product;
  reduce_pair(&product, &second);
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = product.limb[k];
  }
}

XL_OUTLINE void pair_mul(pair *r, const pair *a, const pair *b) {
  multiply_pair(r, from_pair(a), from_pair(b), false, ANY_OPERAND);
}

XL_OUTLINE void pair_sqr(pair *r, const pair *a) {
  multiply_pair(r, from_pair(a), from_pair(a), true, ANY_OPERAND);
}
