// GF(p^2) for p = 2^127 - FP_FOLD in three signed limbs, each a vector of a real and an imaginary
// part. As in kernel/simd128/columns.h, a column is summed exactly modulo 2^64 and roughly in
// doubles, but here a whole complex product is summed before its one reduction.
// No subnormal, infinity or NaN can arise. scripts/generate/layout/complex.ts proves the bounds.
#pragma once

#include "base/wipe.h"
#include "kernel/quadratic/contract.h"

typedef uint64_t complex_word __attribute__((vector_size(16)));
typedef int64_t signed_complex_word __attribute__((vector_size(16)));
typedef double complex_double __attribute__((vector_size(16)));

// A Mersenne prime folds before the reduction. Any other fold would make a column too large.
enum { COMPLEX_LIMBS = 3, COMPLEX_COLUMNS = FP_FOLD == 1 ? 3 : 5 };

typedef struct {
  complex_word limb[COMPLEX_LIMBS];
} fp2;

// Where the limbs start, and then the upper columns of a product.
static const uint16_t COMPLEX_OFFSETS[] = COMPLEX_LIMB_OFFSETS;

// Engines rebuild a vector literal at each use, which costs more than a load.
static const volatile struct {
  // 1.5 * 2^(52 + offset): a double of this size holds a multiple of 2^offset in its mantissa.
  complex_word anchor[6];
  complex_word real_sign;
  complex_double wrap; // FP_FOLD / 2^127
  complex_word fold;
  complex_word carry_bias[COMPLEX_LIMBS];   // 2^63 and half the limb's range
  complex_word carry_unbias[COMPLEX_LIMBS]; // what that 2^63 adds to a carry
} COMPLEX = COMPLEX_CONSTANTS;

// Engines load early and compute late, and then spill. A volatile store makes them finish a value.
typedef struct {
  uint64_t products[3][5];
  complex_double column;
} complex_columns;

static volatile complex_columns *const scratch = (complex_columns *)xl_scratch;

XL_INLINE int complex_width(int k) { return COMPLEX_OFFSETS[k + 1] - COMPLEX_OFFSETS[k]; }

XL_INLINE complex_word times_fold(complex_word a) { return FP_FOLD == 1 ? a : a * COMPLEX.fold; }

// Clang would make a call of an assignment or a loop, or copy in 64-bit words, whose stores cannot
// be forwarded to a vector load.
XL_INLINE void fp2_copy(fp2 *r, const fp2 *a) {
  r->limb[0] = a->limb[0];
  r->limb[1] = a->limb[1];
  r->limb[2] = a->limb[2];
}

XL_INLINE void fp2_add(fp2 *r, const fp2 *a, const fp2 *b) {
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = a->limb[k] + b->limb[k];
  }
}

XL_INLINE void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b) {
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = a->limb[k] - b->limb[k];
  }
}

XL_INLINE void fp2_conjugate(fp2 *r, const fp2 *a) {
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = __builtin_shufflevector(a->limb[k], -a->limb[k], 0, 3);
  }
}

XL_INLINE void fp2_times_i(fp2 *r, const fp2 *a) {
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = __builtin_shufflevector(a->limb[k], -a->limb[k], 3, 0);
  }
}

#define HAS_VECTOR_NEGATION

XL_INLINE void fp2_negate_if(fp2 *r, xl_mask condition) {
  const complex_word mask = (complex_word)xl_vector_opaque((xl_vector){} + (uint32_t)condition);
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = (r->limb[k] ^ mask) - mask;
  }
}

// Takes the nearest multiple of the next weight out of limb k. Only logical shifts are fast.
XL_INLINE complex_word take_carry(complex_word *limb, int k) {
  const complex_word carry =
      ((*limb + COMPLEX.carry_bias[k]) >> complex_width(k)) - COMPLEX.carry_unbias[k];
  *limb -= carry << complex_width(k);
  return carry;
}

XL_INLINE void fp2_carry(fp2 *r, const fp2 *a) {
  complex_word kept[COMPLEX_LIMBS] = {a->limb[0], a->limb[1], a->limb[2]};
  const complex_word from_0 = take_carry(&kept[0], 0);
  const complex_word from_1 = take_carry(&kept[1], 1);
  const complex_word from_2 = take_carry(&kept[2], 2);
  *r = (fp2){{kept[0] + times_fold(from_2), kept[1] + from_0, kept[2] + from_1}};
}

// Adds p to an odd part, and moves each limb's low bit to the limb below.
XL_INLINE void fp2_halve(fp2 *r, const fp2 *a) {
  complex_word is_odd = -(a->limb[0] & 1);
  __asm__("" : "+r"(is_odd));
  const complex_word even[COMPLEX_LIMBS + 1] = {a->limb[0] - (is_odd & COMPLEX.fold), a->limb[1],
                                                a->limb[2] - (is_odd << complex_width(2))};
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = (complex_word)((signed_complex_word)even[k] >> 1) +
                 (even[k + 1] << 63 >> (64 - complex_width(k)));
  }
}

// A carried limb is below 2^width in magnitude, so no higher limb can cancel it.
XL_LOCAL xl_mask fp2_is_zero(const fp2 *a) {
  fp2 carried;
  fp2_carry(&carried, a);
  complex_word any = carried.limb[0] | carried.limb[1] | carried.limb[2];
  return xl_mask_if_zero(any[0] | any[1]);
}

// The prime's kernel has the same limbs.
XL_OUTLINE void fp2_from_parts(fp2 *r, const fp *re, const fp *im) {
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = (complex_word){(uint64_t)re->limb[k], (uint64_t)im->limb[k]};
  }
  fp2_carry(r, r);
}

XL_OUTLINE void fp2_parts(fp *re, fp *im, const fp2 *a) {
  fp2 carried;
  fp2_carry(&carried, a);
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    re->limb[k] = (int64_t)carried.limb[k][0];
    im->limb[k] = (int64_t)carried.limb[k][1];
  }
}

// Volatile, so that the word is loaded and not extracted from a vector, which is slower.
XL_INLINE uint64_t load_part(const fp2 *a, int k, int part) {
  return ((const volatile uint64_t *)&a->limb[k])[part];
}

// The columns of x * y modulo 2^64. Limb 1 times limb 1 or 2 weighs twice as much as its column.
XL_INLINE void wrapping_product(volatile uint64_t columns[5], const uint64_t x[3],
                                const uint64_t y[3]) {
  const uint64_t twice_x1 = x[1] + x[1];
  const uint64_t third = 2 * (x[1] * y[2] + x[2] * y[1]);
  const uint64_t fourth = x[2] * y[2];
  if (FP_FOLD != 1) {
    columns[3] = third;
    columns[4] = fourth;
  }
  columns[0] = x[0] * y[0] + (FP_FOLD == 1 ? third : 0);
  columns[1] = x[0] * y[1] + x[1] * y[0] + (FP_FOLD == 1 ? fourth : 0);
  columns[2] = x[0] * y[2] + twice_x1 * y[1] + x[2] * y[0];
}

// With m = b.re (a.re + a.im): re = m - a.im (b.re + b.im), and im = m - a.re (b.re - b.im).
XL_INLINE void exact_product(const fp2 *a, const fp2 *b) {
  XL_UNROLL
  for (int which = 0; which < 3; which++) {
    uint64_t x[COMPLEX_LIMBS];
    uint64_t y[COMPLEX_LIMBS];
    XL_UNROLL
    for (int k = 0; k < COMPLEX_LIMBS; k++) {
      if (which == 0) {
        x[k] = load_part(a, k, 0) + load_part(a, k, 1);
        y[k] = load_part(b, k, 0);
      } else if (which == 1) {
        x[k] = load_part(a, k, 1);
        y[k] = load_part(b, k, 0) + load_part(b, k, 1);
      } else {
        x[k] = load_part(a, k, 0);
        y[k] = load_part(b, k, 0) - load_part(b, k, 1);
      }
    }
    wrapping_product(scratch->products[which], x, y);
  }
}

// (re + im)(re - im) + (2 re im) i
XL_INLINE void exact_square(const fp2 *a) {
  XL_UNROLL
  for (int part = 0; part < 2; part++) {
    uint64_t x[COMPLEX_LIMBS];
    uint64_t y[COMPLEX_LIMBS];
    XL_UNROLL
    for (int k = 0; k < COMPLEX_LIMBS; k++) {
      const uint64_t re = load_part(a, k, 0);
      const uint64_t im = load_part(a, k, 1);
      x[k] = part == 0 ? re + im : re + re;
      y[k] = part == 0 ? re - im : im;
    }
    wrapping_product(scratch->products[part], x, y);
  }
}

XL_INLINE complex_word stored_column(int k, bool is_square) {
  const uint64_t first = scratch->products[0][k];
  if (is_square) {
    return (complex_word){first, scratch->products[1][k]};
  }
  return (complex_word){first, first} -
         (complex_word){scratch->products[1][k], scratch->products[2][k]};
}

// Limb k with its weight. The conversion is exact.
XL_INLINE complex_double weighted_limb(const fp2 *a, int k) {
  const complex_word anchor = COMPLEX.anchor[k];
  return (complex_double)(a->limb[k] + anchor) - (complex_double)anchor;
}

// The columns in doubles, weights included: the sum of x.re * y, plus i times that of x.im * y.
XL_INLINE void rough_product(complex_double columns[5], const fp2 *a, const fp2 *b,
                             bool is_square) {
  complex_double x[COMPLEX_LIMBS];
  complex_double y[COMPLEX_LIMBS];
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    y[k] = weighted_limb(b, k);
    x[k] = is_square ? y[k] : weighted_limb(a, k);
  }
  const complex_double wrap = COMPLEX.wrap;
  const complex_word real_sign = COMPLEX.real_sign;
  XL_UNROLL
  for (int k = 0; k < COMPLEX_COLUMNS; k++) {
    complex_double by_re = {};
    complex_double by_im = {};
    bool is_first = true;
    XL_UNROLL
    for (int i = 0; i < COMPLEX_LIMBS; i++) {
      const int j = (k + COMPLEX_COLUMNS - i) % COMPLEX_COLUMNS;
      if (j >= COMPLEX_LIMBS || (is_square && i > j)) {
        continue;
      }
      complex_double factor = i > k ? y[j] * wrap : y[j];
      factor = is_square && i < j ? factor + factor : factor;
      const complex_double re_term = __builtin_shufflevector(x[i], x[i], 0, 0) * factor;
      const complex_double im_term = __builtin_shufflevector(x[i], x[i], 1, 1) * factor;
      by_re = is_first ? re_term : by_re + re_term;
      by_im = is_first ? im_term : by_im + im_term;
      is_first = false;
    }
    const complex_word turned = (complex_word)__builtin_shufflevector(by_im, by_im, 1, 0);
    columns[k] = by_re + (complex_double)(turned ^ real_sign);
    scratch->column = columns[k];
  }
}

// Takes a multiple of the next column's weight out of column k, and returns the quotient. `rough`
// includes what the column below will pass up, so the remainder needs no second carry.
XL_INLINE complex_word take_quotient(complex_word *exact, complex_double rough, int k) {
  const complex_word anchor = COMPLEX.anchor[k + 1];
  const complex_word rounded = (complex_word)(rough + (complex_double)anchor);
  *exact -= rounded << complex_width(k);
  return rounded - anchor;
}

XL_INLINE void reduce_mersenne(fp2 *r, complex_word exact[5], const complex_double rough[5]) {
  const complex_word from_0 = take_quotient(&exact[0], rough[0] + rough[2] * COMPLEX.wrap, 0);
  const complex_word from_1 = take_quotient(&exact[1], rough[1] + rough[0], 1);
  const complex_word from_2 = take_quotient(&exact[2], rough[2] + rough[1], 2);
  *r = (fp2){{exact[0] + from_2, exact[1] + from_0, exact[2] + from_1}};
}

// The upper columns become short limbs first, so that they survive the product with the fold.
// The quotient of column 2 allows for all that will reach it, so no carry wraps round afterwards.
XL_INLINE void reduce_folding(fp2 *r, complex_word exact[5], complex_double rough[5]) {
  rough[2] += rough[1] + rough[4] * COMPLEX.wrap;
  rough[4] += rough[3];
  rough[3] += rough[2];
  complex_word passed[5];
  XL_UNROLL
  for (int k = 0; k < 5; k++) {
    passed[k] = take_quotient(&exact[k], rough[k], k);
  }
  complex_word low = exact[0] + times_fold(exact[3] + passed[2]);
  complex_word middle = exact[1] + passed[0] + times_fold(exact[4] + passed[3]);
  const complex_word top = exact[2] + passed[1] + times_fold(passed[4]);
  const complex_word from_low = take_carry(&low, 0);
  const complex_word from_middle = take_carry(&middle, 1);
  *r = (fp2){{low, middle + from_low, top + from_middle}};
}

XL_INLINE void multiply_complex(fp2 *r, const fp2 *a, const fp2 *b, bool is_square) {
  complex_double rough[5];
  rough_product(rough, a, b, is_square);
  if (is_square) {
    exact_square(a);
  } else {
    exact_product(a, b);
  }
  complex_word exact[5];
  XL_UNROLL
  for (int k = 0; k < COMPLEX_COLUMNS; k++) {
    exact[k] = stored_column(k, is_square);
  }
  if (FP_FOLD == 1) {
    reduce_mersenne(r, exact, rough);
  } else {
    reduce_folding(r, exact, rough);
  }
}

XL_OUTLINE void fp2_mul(fp2 *r, const fp2 *a, const fp2 *b) { multiply_complex(r, a, b, false); }

XL_OUTLINE void fp2_sqr(fp2 *r, const fp2 *a) { multiply_complex(r, a, a, true); }
