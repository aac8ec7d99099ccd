// Four elements of GF(p^2), one at a time. Only the work that the hints leave is compiled.
#pragma once

#include "kernel/quadratic/contract.h"

typedef struct {
  fp2 lane[4];
} XL_VECTOR_ALIGNED fp2x4;

XL_LOCAL void fp2x4_unpack(fp2 elements[4], const fp2x4 *a) {
  for (int i = 0; i < 4; i++) {
    fp2_carry(&elements[i], &a->lane[i]);
  }
}

XL_LOCAL void fp2x4_pack(fp2x4 *r, const fp2 a[4]) {
  fp2x4_unpack(r->lane, &(fp2x4){{a[0], a[1], a[2], a[3]}});
}

XL_INLINE void copy_lanes(fp2x4 *r, const fp2x4 *a, const fp2x4 *b, lanes from) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    fp2_copy(&r->lane[i], &(from.lane[i] < 4 ? a : b)->lane[from.lane[i] % 4]);
  }
}

// Products of elements are already carried.
XL_INLINE void fp2x4_carry(fp2x4 *r, const fp2x4 *a) { copy_lanes(r, a, a, LANES(0, 1, 2, 3)); }

XL_INLINE void fp2x4_shuffle(fp2x4 *r, const fp2x4 *a, const fp2x4 *b, lanes from) {
  fp2x4 result;
  copy_lanes(&result, a, b, from);
  fp2x4_carry(r, &result);
}

// The positive terms come first, and the first of them is a copy.
XL_INLINE void small_combination(fp2 *r, const fp2 *a, int32_t s, const fp2 *b, int32_t t) {
  const int32_t of_a = s > 0 ? s : 0;
  const int32_t of_b = t > 0 ? t : 0;
  fp2 sum = {};
  if (of_a + of_b > 0) {
    fp2_copy(&sum, of_a > 0 ? a : b);
  }
  XL_UNROLL
  for (int32_t term = 1; term < of_a + of_b; term++) {
    fp2_add(&sum, &sum, term < of_a ? a : b);
  }
  if (s < 0) {
    fp2_sub(&sum, &sum, a);
  }
  if (t < 0) {
    fp2_sub(&sum, &sum, b);
  }
  fp2_copy(r, &sum);
}

XL_INLINE void fp2x4_combine(fp2x4 *r, const fp2x4 *a, lanes s, const fp2x4 *b, lanes t) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    small_combination(&r->lane[i], &a->lane[i], s.lane[i], &b->lane[i], t.lane[i]);
  }
}

XL_INLINE void fp2x4_mul(fp2x4 *r, const fp2x4 *a, const fp2x4 *b, lanes hints) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    if (hints.lane[i] == LANE_UNUSED || hints.lane[i] == LANE_BY_ONE) {
      fp2_copy(&r->lane[i], &a->lane[i]);
    } else if (hints.lane[i] == LANE_SQUARE) {
      fp2_sqr(&r->lane[i], &a->lane[i]);
    } else {
      fp2_mul(&r->lane[i], &a->lane[i], &b->lane[i]);
    }
  }
}

XL_INLINE void fp2x4_sqr(fp2x4 *r, const fp2x4 *a, lanes hints) { fp2x4_mul(r, a, a, hints); }
