// The paired products of kernel/contract.h.
#pragma once

#include "kernel/simd128/pair.h"

#define HAS_PAIRED_PRODUCTS

XL_INLINE void join_pair(pair *r, const fp elements[2]) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = (word_pair){(uint64_t)elements[0].limb[k], (uint64_t)elements[1].limb[k]};
  }
}

XL_INLINE void split_pair(fp *first, fp *second, const pair *a) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    const word_pair limb = pair_opaque(a->limb[k]);
    first->limb[k] = (int64_t)limb[0];
    second->limb[k] = (int64_t)limb[1];
  }
}

// These two read their operands in place, which is a tenth faster than joining them first.
XL_OUTLINE void fp_mul_pair(fp *r, const fp *a, const fp *b, fp *s, const fp *c, const fp *d) {
  pair product;
  multiply_pair(&product, from_elements(a, c), from_elements(b, d), false, ANY_OPERAND);
  split_pair(r, s, &product);
}

XL_OUTLINE void fp_sqr_pair(fp *r, const fp *a, fp *s, const fp *b) {
  pair product;
  multiply_pair(&product, from_elements(a, b), from_elements(a, b), true, ANY_OPERAND);
  split_pair(r, s, &product);
}

XL_OUTLINE void fp_power_step_pair(fp r[2], unsigned squarings, const fp *factors) {
  pair x;
  join_pair(&x, r);
  for (; squarings > 0; squarings--) {
    pair_sqr(&x, &x);
  }
  if (factors != nullptr) {
    pair y;
    join_pair(&y, factors);
    pair_mul(&x, &x, &y);
  }
  split_pair(&r[0], &r[1], &x);
}
