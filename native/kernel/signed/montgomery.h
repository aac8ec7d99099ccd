// Signed limbs of equal width in Montgomery form, for any odd prime: a stands for a / R, with
// R = 2^(FP_LIMBS * width) > 32p. Magnitude m also bounds the value, by m * p. PRIME_LIMBS holds p
// in signed digits, and the many zeros among them cost nothing.
#pragma once

#include "kernel/signed/limbs.h"

enum { TOP_LIMB = FP_LIMBS - 1 };

// Adds each high part to the next limb, then carries every limb at once. The top limb keeps all
// that reaches it, which the bound on the value makes safe.
XL_INLINE void carry_columns(fp *r, int64_t low[FP_LIMBS], const int64_t high[FP_LIMBS]) {
  int64_t carry = 0;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    int64_t limb = low[k] + (k > 0 ? high[k - 1] : 0);
    int64_t next_carry = k < TOP_LIMB ? limb_take_carry(&limb, limb_width(k)) : 0;
    r->limb[k] = limb + carry;
    carry = next_carry;
  }
}

// Column k of x * y plus the part of it that the quotient digits so far contribute.
XL_INLINE column sum_column(int k, const operand *x, const operand *y, const operand *quotient,
                            bool is_square) {
  const int first = k < FP_LIMBS ? 0 : k - TOP_LIMB;
  column sum = column_of(operand_times(x[first], is_square && 2 * first < k ? 2 : 1), y[k - first]);
  XL_UNROLL
  for (int i = 0; i < FP_LIMBS; i++) {
    int j = k - i;
    if (i > first && j >= (is_square ? i : 0)) {
      column_add(&sum, operand_times(x[i], is_square && i < j ? 2 : 1), y[j]);
    }
    if (j > 0 && j < FP_LIMBS && PRIME_LIMBS[j] != 0) {
      column_add(&sum, quotient[i], operand_from_limb(PRIME_LIMBS[j]));
    }
  }
  return sum;
}

XL_INLINE void multiply_limbs(fp *r, const fp *a, const fp *b, bool is_square) {
  const int width = limb_width(0);
  operand x[FP_LIMBS];
  operand y[FP_LIMBS];
  operand quotient[FP_LIMBS];
  load_operands(x, a);
  load_operands(y, b);

  int64_t carry = 0;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    column sum = sum_column(k, x, y, quotient, is_square);
    uint64_t cancelling = 0 - ((column_low_word(sum) + (uint64_t)carry) * FP_MODULUS.inverse);
    int64_t digit = (int64_t)(cancelling << (64 - width)) >> (64 - width);
    quotient[k] = operand_from_limb(digit);
    // Where p ends in -1, leaving this term out of the column shortens the chain between digits.
    if (PRIME_LIMBS[0] == -1) {
      carry -= digit;
    } else {
      column_add(&sum, quotient[k], operand_from_limb(PRIME_LIMBS[0]));
    }
    int64_t low;
    int64_t high;
    column_split(&low, &high, sum, width);
    carry = high + ((low + carry) >> width);
  }

  int64_t low[FP_LIMBS] = {0};
  int64_t high[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < TOP_LIMB; k++) {
    column_split(&low[k], &high[k], sum_column(FP_LIMBS + k, x, y, quotient, is_square), width);
  }
  low[0] += carry;
  carry_columns(r, low, high);
}

XL_OUTLINE void fp_mul(fp *r, const fp *a, const fp *b) { multiply_limbs(r, a, b, false); }

XL_OUTLINE void fp_sqr(fp *r, const fp *a) { multiply_limbs(r, a, a, true); }

// factor * a / p to within 3/4, from the top 30 bits of each. `factor` is a constant.
XL_INLINE int64_t estimate_quotient(const fp *a, int32_t factor) {
  const int shift = FP_BITS - 30 - LIMB_OFFSETS[TOP_LIMB];
  const int64_t reciprocal = factor * (INT64_C(1) << 36) / (PRIME_LIMBS[TOP_LIMB] >> shift);
  return ((a->limb[TOP_LIMB] >> shift) * reciprocal + (INT64_C(1) << 35)) >> 36;
}

XL_LOCAL void fp_carry(fp *r, const fp *a) {
  int64_t quotient = estimate_quotient(a, 1);
  int64_t low[FP_LIMBS];
  const int64_t high[FP_LIMBS] = {0};
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    low[k] = a->limb[k] - quotient * PRIME_LIMBS[k];
  }
  carry_columns(r, low, high);
}

XL_INLINE void fp_scale(fp *r, const fp *a, int32_t factor) {
  operand quotient = operand_from_limb(-estimate_quotient(a, factor));
  int64_t low[FP_LIMBS];
  int64_t high[FP_LIMBS];
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    column sum = column_of(operand_from_limb(a->limb[k]), operand_from_limb(factor));
    if (PRIME_LIMBS[k] != 0) {
      column_add(&sum, quotient, operand_from_limb(PRIME_LIMBS[k]));
    }
    if (k < TOP_LIMB) {
      column_split(&low[k], &high[k], sum, limb_width(k));
    } else {
      low[k] = (int64_t)column_low_word(sum);
    }
  }
  carry_columns(r, low, high);
}

XL_LOCAL void fp_from_int(fp *r, const xl_int *a) {
  static const fp R_SQUARED = FP_R_SQUARED;
  limbs_from_int(r, a);
  fp_mul(r, r, &R_SQUARED);
}

XL_LOCAL void fp_to_int(xl_int *r, const fp *a) {
  static const fp PLAIN_ONE = {{1}};
  fp plain;
  fp_carry(&plain, a);
  fp_mul(&plain, &plain, &PLAIN_ONE);
  limbs_to_int(r, &plain);
}
