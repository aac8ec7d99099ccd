// The lane operations of kernel/contract.h, one element at a time. Hints and coefficients are
// constants, so only the work that a formula needs is compiled.
#pragma once

#include "kernel/contract.h"

typedef struct {
  fp lane[4];
} XL_VECTOR_ALIGNED fp4;

XL_INLINE void fp4_pack(fp4 *r, const fp elements[4]) {
  for (int i = 0; i < 4; i++) {
    fp_carry(&r->lane[i], &elements[i]);
  }
}

XL_INLINE void fp4_unpack(fp elements[4], const fp4 *a) {
  for (int i = 0; i < 4; i++) {
    fp_carry(&elements[i], &a->lane[i]);
  }
}

XL_INLINE void fp4_shuffle(fp4 *r, const fp4 *a, const fp4 *b, lanes from) {
  fp4 result;
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    const fp *source = &(from.lane[i] < 4 ? a : b)->lane[from.lane[i] % 4];
    XL_UNROLL
    for (int k = 0; k < FP_LIMBS; k++) {
      // A word at a time: a wider load could not be forwarded from the stores that made the value.
      result.lane[i].limb[k] = source->limb[k];
    }
  }
  *r = result;
}

// r = s * a + t * b, for s >= t.
XL_INLINE void combine_elements(fp *r, const fp *a, int32_t s, const fp *b, int32_t t) {
  fp sum = {};
  if (s == 2) {
    fp_add(&sum, a, a);
  } else if (s == 1) {
    sum = *a;
  } else if (s == -1) {
    fp_sub(&sum, &sum, a);
  }
  for (int32_t i = 0; i < t; i++) {
    fp_add(&sum, &sum, b);
  }
  if (t == -1) {
    fp_sub(&sum, &sum, b);
  }
  *r = sum;
}

XL_INLINE void fp4_combine(fp4 *r, const fp4 *a, lanes s, const fp4 *b, lanes t) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    if (s.lane[i] >= t.lane[i]) {
      combine_elements(&r->lane[i], &a->lane[i], s.lane[i], &b->lane[i], t.lane[i]);
    } else {
      combine_elements(&r->lane[i], &b->lane[i], t.lane[i], &a->lane[i], s.lane[i]);
    }
  }
}

// Products of elements are already carried.
XL_INLINE void fp4_carry(fp4 *r, const fp4 *a) { *r = *a; }

XL_INLINE void fp4_scale(fp4 *r, const fp4 *a, lanes factors) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    if (factors.lane[i] == 1) {
      r->lane[i] = a->lane[i];
    } else {
      fp_scale(&r->lane[i], &a->lane[i], factors.lane[i]);
    }
  }
}

XL_INLINE void fp4_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    if (hints.lane[i] == LANE_PRODUCT) {
      fp_mul(&r->lane[i], &a->lane[i], &b->lane[i]);
    } else if (hints.lane[i] == LANE_SQUARE) {
      fp_sqr(&r->lane[i], &a->lane[i]);
    } else {
      r->lane[i] = a->lane[i];
    }
  }
}

XL_INLINE void fp4_sqr(fp4 *r, const fp4 *a, lanes hints) { fp4_mul(r, a, a, hints); }
