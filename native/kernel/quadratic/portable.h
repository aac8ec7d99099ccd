// What parts.h needs of the prime's kernel, built from the operations of kernel/contract.h.
#pragma once

#include "kernel/contract.h"

XL_OUTLINE void fp_dot(fp *r, const fp *a, const fp *b, const fp *c, const fp *d) {
  fp first;
  fp_mul(&first, a, b);
  fp_mul(r, c, d);
  fp_add(r, r, &first);
  fp_carry(r, r);
}

XL_INLINE void fp_negate(fp *r, const fp *a) { fp_sub(r, &(fp){}, a); }

XL_INLINE void fp_add_as_factor(fp *r, const fp *a, const fp *b) {
  fp_add(r, a, b);
  fp_carry(r, r);
}
