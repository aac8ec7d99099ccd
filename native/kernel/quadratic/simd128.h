// GF(p^2) for p = 2^127 - FP_FOLD in three signed limbs, each a vector of a real and an imaginary
// part. simd128_product.h multiplies them. scripts/generate/layout/complex.ts proves the bounds.
#pragma once

#include "kernel/quadratic/contract.h"
#include "kernel/simd128/vectors.h"

typedef int64_t signed_pair __attribute__((vector_size(16)));

enum { COMPLEX_LIMBS = 3 };

typedef struct {
  word_pair limb[COMPLEX_LIMBS];
} fp2;

static const uint16_t COMPLEX_OFFSETS[] = COMPLEX_LIMB_OFFSETS;

// Engines rebuild a vector literal at each use, which costs more than a load.
static const volatile struct {
  // 1.5 * 2^(52 + offset): a double of this size holds a multiple of 2^offset in its mantissa.
  word_pair anchor[COMPLEX_LIMBS];
  word_pair rounder[COMPLEX_LIMBS]; // the same for offset + grid
  word_pair real_sign;
  double_pair wrap; // FP_FOLD / 2^127
  word_pair fold;
  word_pair carry_bias[COMPLEX_LIMBS];   // 2^63 and half the limb's range
  word_pair carry_unbias[COMPLEX_LIMBS]; // what that 2^63 adds to a carry
} COMPLEX = COMPLEX_CONSTANTS;

XL_INLINE int complex_width(int k) { return COMPLEX_OFFSETS[k + 1] - COMPLEX_OFFSETS[k]; }

XL_INLINE word_pair times_fold(word_pair a) { return FP_FOLD == 1 ? a : a * COMPLEX.fold; }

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
  const word_pair mask = (word_pair)xl_vector_opaque((xl_vector){} + (uint32_t)condition);
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = (r->limb[k] ^ mask) - mask;
  }
}

// Takes the nearest multiple of the next weight out of limb k. Only logical shifts are fast.
XL_INLINE word_pair take_carry(word_pair *limb, int k) {
  const word_pair carry =
      ((*limb + COMPLEX.carry_bias[k]) >> complex_width(k)) - COMPLEX.carry_unbias[k];
  *limb -= carry << complex_width(k);
  return carry;
}

XL_INLINE void fp2_carry(fp2 *r, const fp2 *a) {
  word_pair kept[COMPLEX_LIMBS] = {a->limb[0], a->limb[1], a->limb[2]};
  const word_pair from_0 = take_carry(&kept[0], 0);
  const word_pair from_1 = take_carry(&kept[1], 1);
  const word_pair from_2 = take_carry(&kept[2], 2);
  *r = (fp2){{kept[0] + times_fold(from_2), kept[1] + from_0, kept[2] + from_1}};
}

// Adds p to an odd part, and moves each limb's low bit to the limb below.
XL_INLINE void fp2_halve(fp2 *r, const fp2 *a) {
  const word_pair is_odd = pair_opaque(-(a->limb[0] & 1));
  const word_pair even[COMPLEX_LIMBS + 1] = {a->limb[0] - (is_odd & COMPLEX.fold), a->limb[1],
                                             a->limb[2] - (is_odd << complex_width(2))};
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] =
        (word_pair)((signed_pair)even[k] >> 1) + (even[k + 1] << 63 >> (64 - complex_width(k)));
  }
}

// A carried limb is below 2^width in magnitude, so no higher limb can cancel it.
XL_LOCAL xl_mask fp2_is_zero(const fp2 *a) {
  fp2 carried;
  fp2_carry(&carried, a);
  word_pair any = carried.limb[0] | carried.limb[1] | carried.limb[2];
  return xl_mask_if_zero(any[0] | any[1]);
}

// The prime's kernel has the same limbs.
XL_OUTLINE void fp2_from_parts(fp2 *r, const fp *re, const fp *im) {
  XL_UNROLL
  for (int k = 0; k < COMPLEX_LIMBS; k++) {
    r->limb[k] = (word_pair){(uint64_t)re->limb[k], (uint64_t)im->limb[k]};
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
