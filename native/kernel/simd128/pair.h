// Two elements of kernel/signed/fold.h in SIMD128 vectors. It is the method of column.h with all
// but the wrapping products vectorised: those stay scalar, so that both units work side by side.
#pragma once

#include "kernel/signed/fold.h"

typedef uint64_t word_pair __attribute__((vector_size(16)));
typedef double double_pair __attribute__((vector_size(16)));

typedef struct {
  word_pair limb[FP_LIMBS];
} pair;

// Engines rebuild a vector literal at each use, which costs more than a load. Each mention of PAIR
// is one load, so a constant that is used again is kept in a variable.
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
XL_INLINE double_pair rough_value(word_pair limb, word_pair bias, double_pair offset) {
  return (double_pair)((limb + bias) >> 2) - offset;
}

// A limb as wide as the two below it has the constants of the one below.
XL_INLINE word_pair limb_constant(const volatile word_pair table[FP_LIMBS], int k,
                                  word_pair of_limb_below) {
  const bool is_alike =
      k >= 2 && limb_width(k) == limb_width(k - 1) && limb_width(k) == limb_width(k - 2);
  return is_alike ? of_limb_below : table[k];
}

// What the carry of one limb hands to the next.
typedef struct {
  word_pair biased;
  word_pair mask;
  word_pair unbias;
} carry_state;

// Only logical shifts are fast, so a biased limb is the limb plus 2^63 plus half its range.
XL_INLINE word_pair carry_limb(carry_state *below, int k, word_pair biased) {
  const word_pair carry = below->biased >> limb_width(limb_below(k));
  *below = (carry_state){biased, limb_constant(PAIR.mask, k, below->mask),
                         limb_constant(PAIR.unbias, k, below->unbias)};
  return (biased & below->mask) - below->unbias + times_constant(carry, carry_fold(k));
}

// Volatile, so that a word is loaded where it is used, and is neither extracted from a vector nor
// kept in a register that is then spilled.
XL_INLINE uint64_t word_at(const pair *a, int k, int lane) {
  return ((const volatile uint64_t *)&a->limb[k])[lane];
}

// Terms with the same factor are summed first: [wraps][doublings].
XL_INLINE uint64_t exact_column(int k, const pair *a, const uint64_t y[FP_LIMBS], int lane,
                                bool is_square) {
  uint64_t sums[2][3] = {{0}};
  XL_UNROLL
  for (int i = 0; i < FP_LIMBS; i++) {
    const int j = partner_limb(k, i);
    if (!is_square || i <= j) {
      sums[i > k][term_doublings(i, j, is_square)] +=
          (is_square ? y[i] : word_at(a, i, lane)) * y[j];
    }
  }
  uint64_t plain = sums[0][0] + 2 * (sums[0][1] + 2 * sums[0][2]);
  return plain + FP_FOLD * (sums[1][0] + 2 * (sums[1][1] + 2 * sums[1][2]));
}

XL_INLINE double_pair twice(double_pair a) { return a + a; }

// Adding -0.0 changes nothing, so the empty sums cost nothing.
XL_INLINE word_pair rounded_column(int k, const double_pair x[FP_LIMBS],
                                   const double_pair y[FP_LIMBS], double_pair fold,
                                   double_pair rounder, bool is_square) {
  const double_pair none = {-0.0, -0.0};
  double_pair sums[2][3] = {{none, none, none}, {none, none, none}};
  XL_UNROLL
  for (int i = 0; i < FP_LIMBS; i++) {
    const int j = partner_limb(k, i);
    if (!is_square || i <= j) {
      sums[i > k][term_doublings(i, j, is_square)] += x[i] * y[j];
    }
  }
  double_pair sum = sums[0][0] + twice(sums[0][1] + twice(sums[0][2]));
  if (k < FP_LIMBS - 1) {
    sum += fold * (sums[1][0] + twice(sums[1][1] + twice(sums[1][2])));
  }
  return (word_pair)(sum + rounder);
}

// Engines emit a computation just before the store that needs it. These stores therefore fix the
// order, and it alternates scalar and vector work so that the processor overlaps them.
// It is static because a fixed address saves a register, and with it a tenth of a ladder's time.
static volatile struct {
  word_pair rounded[FP_LIMBS];
  uint64_t exact[2][FP_LIMBS];
} pending;

XL_INLINE void wipe_pending(void) { memset((void *)&pending, 0, sizeof pending); }

// The bias also takes out the rounder's own bits, which the column below still holds.
XL_INLINE word_pair biased_limb(int k, word_pair rounded, word_pair rounded_below, word_pair bias) {
  word_pair low = (word_pair){pending.exact[0][k], pending.exact[1][k]} - (rounded << COLUMN_GRID);
  word_pair high = rounded_below << (COLUMN_GRID - limb_width(limb_below(k)));
  return low + bias + times_constant(high, carry_fold(k));
}

// The top limb comes first, since its carry wraps round to limb 0.
XL_INLINE void finish_product(pair *r) {
  const int top = FP_LIMBS - 1;
  word_pair rounded_below = pending.rounded[top];
  const word_pair top_biased =
      biased_limb(top, rounded_below, pending.rounded[top - 1], PAIR.column_bias[top]);
  carry_state state = {.biased = top_biased};
  word_pair bias = {0};
  XL_UNROLL
  for (int k = 0; k < top; k++) {
    const word_pair rounded = pending.rounded[k];
    bias = limb_constant(PAIR.column_bias, k, bias);
    r->limb[k] = carry_limb(&state, k, biased_limb(k, rounded, rounded_below, bias));
    rounded_below = rounded;
  }
  r->limb[top] = carry_limb(&state, top, top_biased);
}

XL_INLINE void multiply_pair(pair *r, const pair *a, const pair *b, bool is_square) {

  double_pair x[FP_LIMBS];
  double_pair y[FP_LIMBS];
  uint64_t words[FP_LIMBS];
  const word_pair bias = PAIR.convert_bias;
  const double_pair offset = PAIR.convert_offset;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    words[k] = word_at(b, k, 0);
  }
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    x[k] = rough_value(a->limb[k], bias, offset);
    y[k] = is_square ? x[k] : rough_value(b->limb[k], bias, offset);
    pending.exact[0][k] = exact_column(k, a, words, 0, is_square);
  }
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    words[k] = word_at(b, k, 1);
  }
  const double_pair fold = PAIR.fold;
  const double_pair rounder = PAIR.rounder;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    pending.rounded[k] = rounded_column(k, x, y, fold, rounder, is_square);
    pending.exact[1][k] = exact_column(k, a, words, 1, is_square);
  }
  finish_product(r);
}

XL_OUTLINE void pair_mul(pair *r, const pair *a, const pair *b) { multiply_pair(r, a, b, false); }

XL_OUTLINE void pair_sqr(pair *r, const pair *a) { multiply_pair(r, a, a, true); }

// Both factors are below SMALL_FACTOR in magnitude, so no limb passes 2^62.
XL_INLINE void pair_scale_small(pair *r, const pair *a, int32_t first, int32_t second) {
  const int top = FP_LIMBS - 1;
  const word_pair factors = {(uint64_t)first, (uint64_t)second};
  const word_pair top_biased = a->limb[top] * factors + PAIR.carry_bias[top];
  carry_state state = {.biased = top_biased};
  word_pair bias = {0};
  XL_UNROLL
  for (int k = 0; k < top; k++) {
    bias = limb_constant(PAIR.carry_bias, k, bias);
    r->limb[k] = carry_limb(&state, k, a->limb[k] * factors + bias);
  }
  r->limb[top] = carry_limb(&state, top, top_biased);
}
