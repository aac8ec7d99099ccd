// A field of a few hundred elements, under the real models.
#pragma once

#include "kernel/contract.h"

#define FP_LIMBS 1
#define TOY_PRIME ((int64_t)FP_MODULUS.value.word[0])

typedef int64_t fp_limb;

typedef struct {
  fp_limb limb[1];
} fp;

XL_INLINE fp toy(int64_t value) { return (fp){{(value % TOY_PRIME + TOY_PRIME) % TOY_PRIME}}; }

XL_INLINE void fp_from_int(fp *r, const xl_int *a) { *r = toy((int64_t)a->word[0]); }
XL_INLINE void fp_to_int(xl_int *r, const fp *a) { *r = (xl_int){{(uint64_t)a->limb[0]}}; }
XL_INLINE xl_mask fp_is_zero(const fp *a) { return xl_mask_if_zero((uint64_t)a->limb[0]); }
XL_INLINE void fp_add(fp *r, const fp *a, const fp *b) { *r = toy(a->limb[0] + b->limb[0]); }
XL_INLINE void fp_sub(fp *r, const fp *a, const fp *b) { *r = toy(a->limb[0] - b->limb[0]); }
XL_INLINE void fp_mul(fp *r, const fp *a, const fp *b) { *r = toy(a->limb[0] * b->limb[0]); }
XL_INLINE void fp_sqr(fp *r, const fp *a) { fp_mul(r, a, a); }
XL_INLINE void fp_scale(fp *r, const fp *a, int32_t factor) { *r = toy(a->limb[0] * factor); }
XL_INLINE void fp_halve(fp *r, const fp *a) { *r = toy(a->limb[0] * ((TOY_PRIME + 1) / 2)); }
XL_INLINE void fp_carry(fp *r, const fp *a) { *r = *a; }

#include "kernel/scalar_lanes.h"
