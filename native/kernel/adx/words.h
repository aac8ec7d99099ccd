// Elements in full 64-bit words, for the generated MULX/ADX assembly (scripts/generate/adx).
// Every operation reduces its result, so magnitudes mean nothing here.
#pragma once

#include "integer/word.h"
#include "kernel/contract.h"

typedef uint64_t fp_limb;

typedef struct {
  fp_limb limb[FP_LIMBS];
} fp;

XL_INLINE void fp_carry(fp *r, const fp *a) { *r = *a; }

// The generated assembly, which the instance includes next.
XL_SHORT_ASSEMBLY void fp_sub(fp *r, const fp *a, const fp *b);
XL_SHORT_ASSEMBLY void fp_canonical(fp *r, const fp *a);
XL_SHORT_ASSEMBLY void fp_scale_unsigned(fp *r, const fp *a, uint64_t factor);

XL_INLINE void fp_scale(fp *r, const fp *a, int32_t factor) {
  fp_scale_unsigned(r, a, (uint64_t)(factor < 0 ? -factor : factor));
  if (factor < 0) {
    fp_sub(r, &(fp){}, r);
  }
}

XL_INLINE void words_from_int(fp *r, const xl_int *a) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = a->word[k];
  }
}

// The result is below p.
XL_INLINE void words_to_int(xl_int *r, const fp *a) {
  fp canonical;
  fp_canonical(&canonical, a);
  *r = (xl_int){};
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->word[k] = canonical.limb[k];
  }
}

XL_LOCAL xl_mask fp_is_zero(const fp *a) {
  fp canonical;
  fp_canonical(&canonical, a);
  uint64_t any = 0;
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    any |= canonical.limb[k];
  }
  return xl_mask_if_zero(any);
}
