// Elements in signed, unsaturated limbs: the parts that do not depend on the prime's shape.
// Limb k has weight 2^LIMB_OFFSETS[k]. At magnitude 1 it is within about half of 2^width, either
// way, so sums and differences need no carry and no bias.
#pragma once

#include "integer/radix.h"
#include "kernel/contract.h"

typedef int64_t fp_limb;

typedef struct {
  fp_limb limb[FP_LIMBS];
} fp;

XL_INLINE int limb_width(int k) { return LIMB_OFFSETS[k + 1] - LIMB_OFFSETS[k]; }

// Takes the nearest multiple of 2^width out of a limb and returns the quotient.
XL_INLINE int64_t limb_take_carry(int64_t *limb, int width) {
  int64_t carry = (*limb + (INT64_C(1) << (width - 1))) >> width;
  *limb -= carry * (INT64_C(1) << width);
  return carry;
}

// Multiplies each limb by a constant below 2^21 and takes out its carry. The top 33 bits of a limb
// give that to within 2^-10, and the rest is exact modulo 2^64.
XL_INLINE void scale_limbs(int64_t kept[FP_LIMBS], int64_t carries[FP_LIMBS], const fp *a,
                           int32_t factor) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    carries[k] = ((a->limb[k] >> (limb_width(k) - 31)) * factor + (INT64_C(1) << 30)) >> 31;
    kept[k] = a->limb[k] * factor - carries[k] * (INT64_C(1) << limb_width(k));
  }
}

// The limbs of an integer, at magnitude 2.
XL_INLINE void limbs_from_int(fp *r, const xl_int *a) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = (int64_t)xl_int_bits(a, LIMB_OFFSETS[k], (unsigned)limb_width(k));
  }
}

// For a value in (-p, p).
XL_INLINE void limbs_to_int(xl_int *r, const fp *a) {
  xl_int_from_signed_limbs(r, a->limb, LIMB_OFFSETS, FP_LIMBS, &FP_MODULUS.value);
}

XL_LOCAL void fp_add(fp *r, const fp *a, const fp *b) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = a->limb[k] + b->limb[k];
  }
}

XL_LOCAL void fp_sub(fp *r, const fp *a, const fp *b) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = a->limb[k] - b->limb[k];
  }
}

XL_LOCAL void fp_halve(fp *r, const fp *a) {
  xl_mask is_odd = xl_mask_from_bit((uint64_t)a->limb[0]);
  int64_t even[FP_LIMBS + 1] = {};
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    even[k] = a->limb[k] + (int64_t)((uint64_t)PRIME_LIMBS[k] & is_odd);
  }
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = (even[k] >> 1) + ((even[k + 1] & 1) << (limb_width(k) - 1));
  }
}

// Brings the value into (-p, p). The shape's header defines it.
XL_LOCAL void fp_carry(fp *r, const fp *a);

// A carried limb is below 2^width in magnitude, so no higher limb can cancel it.
XL_LOCAL xl_mask fp_is_zero(const fp *a) {
  fp reduced;
  fp_carry(&reduced, a);
  int64_t any = 0;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    any |= reduced.limb[k];
  }
  return xl_mask_if_zero((uint64_t)any);
}
