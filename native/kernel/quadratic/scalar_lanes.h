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

XL_INLINE fp2 pick_element(const fp2x4 *a, const fp2x4 *b, int32_t from) {
  return (from < 4 ? a : b)->lane[from % 4];
}

XL_INLINE void fp2x4_shuffle(fp2x4 *r, const fp2x4 *a, const fp2x4 *b, lanes from) {
  *r = (fp2x4){{pick_element(a, b, from.lane[0]), pick_element(a, b, from.lane[1]),
                pick_element(a, b, from.lane[2]), pick_element(a, b, from.lane[3])}};
}

// The positive terms come first, and the first of them is a copy.
XL_INLINE fp2 small_combination(const fp2 *a, int32_t s, const fp2 *b, int32_t t) {
  const int32_t of_a = s > 0 ? s : 0;
  const int32_t of_b = t > 0 ? t : 0;
  fp2 sum = of_a > 0 ? *a : of_b > 0 ? *b : (fp2){0};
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
  return sum;
}

XL_INLINE void fp2x4_combine(fp2x4 *r, const fp2x4 *a, lanes s, const fp2x4 *b, lanes t) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    r->lane[i] = small_combination(&a->lane[i], s.lane[i], &b->lane[i], t.lane[i]);
  }
}

// Products of elements are already carried.
XL_INLINE void fp2x4_carry(fp2x4 *r, const fp2x4 *a) { *r = *a; }

XL_INLINE void fp2x4_mul(fp2x4 *r, const fp2x4 *a, const fp2x4 *b, lanes hints) {
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    if (hints.lane[i] == LANE_UNUSED || hints.lane[i] == LANE_BY_ONE) {
      r->lane[i] = a->lane[i];
    } else if (hints.lane[i] == LANE_SQUARE) {
      fp2_sqr(&r->lane[i], &a->lane[i]);
    } else {
      fp2_mul(&r->lane[i], &a->lane[i], &b->lane[i]);
    }
  }
}

XL_INLINE void fp2x4_sqr(fp2x4 *r, const fp2x4 *a, lanes hints) { fp2x4_mul(r, a, a, hints); }
