// Four lanes modulo p = 2^FP_BITS - FP_FOLD, in doubles with fused multiply-add. A 255-bit element
// takes six limbs where 32-bit integer products need ten, and limbs are signed for free.
//
// Limb k holds a multiple of 2^LANE_OFFSETS[k], weight included. Every operation is exact: the only
// roundings are those that split a value at a limb's boundary, and both parts are kept.
// No subnormal, infinity or NaN can arise.
#pragma once

#include <immintrin.h>

#include "integer/radix.h"
#include "kernel/contract.h"

typedef double quad __attribute__((vector_size(32)));

typedef struct {
  quad limb[LANE_LIMBS];
} fp4;

XL_INLINE quad quad_of(double value) { return (quad){value, value, value, value}; }

XL_INLINE quad quad_of_lanes(lanes values) {
  return (quad){values.lane[0], values.lane[1], values.lane[2], values.lane[3]};
}

XL_INLINE bool every_lane_is(lanes values, int32_t wanted) {
  return values.lane[0] == wanted && values.lane[1] == wanted && values.lane[2] == wanted &&
         values.lane[3] == wanted;
}

XL_INLINE quad fused(quad a, quad b, quad addend) {
  return (quad)_mm256_fmadd_pd((__m256d)a, (__m256d)b, (__m256d)addend);
}

// Adding this rounds a value of limb k to a multiple of the next limb's weight.
XL_INLINE quad limb_rounder(int k) { return quad_of(0x1.8p52 * LANE_WEIGHTS[k + 1]); }

// 2^FP_BITS = FP_FOLD, so this factor moves a value from above the top limb to the bottom.
XL_INLINE quad wrap_factor(void) { return quad_of(FP_FOLD / LANE_WEIGHTS[LANE_LIMBS]); }

// r[k] = kept[k] + passed[k - 1], round the ring.
XL_INLINE void pass_upward(fp4 *r, const quad kept[LANE_LIMBS], const quad passed[LANE_LIMBS]) {
  r->limb[0] = fused(passed[LANE_LIMBS - 1], wrap_factor(), kept[0]);
  XL_UNROLL
  for (int k = 1; k < LANE_LIMBS; k++) {
    r->limb[k] = kept[k] + passed[k - 1];
  }
}

XL_INLINE void fp4_scale(fp4 *r, const fp4 *a, lanes factors) {
  const quad factor = quad_of_lanes(factors);
  const bool is_plain = every_lane_is(factors, 1);
  quad low[LANE_LIMBS];
  quad high[LANE_LIMBS];
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    quad limb = a->limb[k];
    high[k] = (is_plain ? limb + limb_rounder(k) : fused(limb, factor, limb_rounder(k))) -
              limb_rounder(k);
    low[k] = is_plain ? limb - high[k] : fused(limb, factor, -high[k]);
  }
  pass_upward(r, low, high);
}

XL_INLINE void fp4_carry(fp4 *r, const fp4 *a) { fp4_scale(r, a, EVERY_LANE(1)); }

// `high` sums a column on top of its rounder, and `low` collects what each addition rounded away.
XL_INLINE void accumulate(quad *high, quad *low, quad a, quad b, bool is_first) {
  quad sum = fused(a, b, *high);
  quad error = fused(a, b, *high - sum);
  *high = sum;
  *low = is_first ? error : *low + error;
}

XL_INLINE void multiply_lanes(fp4 *r, const fp4 *a, const fp4 *b, bool is_square) {
  quad wrapped[LANE_LIMBS];
  XL_UNROLL
  for (int j = 1; j < LANE_LIMBS; j++) {
    wrapped[j] = b->limb[j] * wrap_factor();
  }
  quad low[LANE_LIMBS];
  quad high[LANE_LIMBS];
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    high[k] = limb_rounder(k);
    XL_UNROLL
    for (int i = 0; i < LANE_LIMBS; i++) {
      int j = (k + LANE_LIMBS - i) % LANE_LIMBS;
      if (!is_square || i <= j) {
        quad left = is_square && i < j ? a->limb[i] + a->limb[i] : a->limb[i];
        accumulate(&high[k], &low[k], left, i <= k ? b->limb[j] : wrapped[j], i == 0);
      }
    }
    high[k] -= limb_rounder(k);
  }
  pass_upward(r, low, high);
}

XL_INLINE void fp4_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  (void)hints;
  multiply_lanes(r, a, b, false);
}

XL_INLINE void fp4_sqr(fp4 *r, const fp4 *a, lanes hints) {
  (void)hints;
  multiply_lanes(r, a, a, true);
}

XL_INLINE double pick_lane(quad a, quad b, int32_t from) {
  return from < 4 ? a[from % 4] : b[from % 4];
}

XL_INLINE void fp4_shuffle(fp4 *r, const fp4 *a, const fp4 *b, lanes from) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    quad x = a->limb[k];
    quad y = b->limb[k];
    r->limb[k] = (quad){pick_lane(x, y, from.lane[0]), pick_lane(x, y, from.lane[1]),
                        pick_lane(x, y, from.lane[2]), pick_lane(x, y, from.lane[3])};
  }
}

XL_INLINE void fp4_combine(fp4 *r, const fp4 *a, lanes s, const fp4 *b, lanes t) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    quad x = a->limb[k];
    quad y = b->limb[k];
    if (every_lane_is(t, 0)) {
      r->limb[k] = x * quad_of_lanes(s);
    } else if (every_lane_is(s, 1) && every_lane_is(t, 1)) {
      r->limb[k] = x + y;
    } else if (every_lane_is(s, 1) && every_lane_is(t, -1)) {
      r->limb[k] = x - y;
    } else {
      r->limb[k] = fused(y, quad_of_lanes(t), every_lane_is(s, 1) ? x : x * quad_of_lanes(s));
    }
  }
}

// VPERMPS takes the same time whatever its indices are.
XL_INLINE void fp4_swap_pairs_if(fp4 *r, xl_mask condition) {
  xl_vector indices =
      xl_vector_opaque((xl_vector){0, 1, 2, 3, 4, 5, 6, 7} ^ ((uint32_t)condition & 4));
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = (quad)_mm256_permutevar8x32_ps((__m256)r->limb[k], (__m256i)indices);
  }
}

XL_INLINE void fp4_swap_lanes_if(fp4 *a, fp4 *b, const xl_mask conditions[4]) {
  xl_vector mask = xl_vector_opaque(
      (xl_vector)_mm256_set_epi64x((int64_t)conditions[3], (int64_t)conditions[2],
                                   (int64_t)conditions[1], (int64_t)conditions[0]));
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    xl_vector difference = mask & ((xl_vector)a->limb[k] ^ (xl_vector)b->limb[k]);
    a->limb[k] = (quad)((xl_vector)a->limb[k] ^ difference);
    b->limb[k] = (quad)((xl_vector)b->limb[k] ^ difference);
  }
}

XL_OUTLINE void fp4_pack(fp4 *r, const fp elements[4]) {
  for (int i = 0; i < 4; i++) {
    xl_int value;
    fp_to_int(&value, &elements[i]);
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      uint64_t limb = xl_int_bits(&value, LANE_OFFSETS[k], LANE_OFFSETS[k + 1] - LANE_OFFSETS[k]);
      r->limb[k][i] = (double)(int64_t)limb * LANE_WEIGHTS[k];
    }
  }
  fp4_carry(r, r);
}

XL_OUTLINE void fp4_unpack(fp elements[4], const fp4 *a) {
  fp4 carried;
  fp4_carry(&carried, a);
  for (int i = 0; i < 4; i++) {
    int64_t limbs[LANE_LIMBS];
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      limbs[k] = (int64_t)(carried.limb[k][i] * (1 / LANE_WEIGHTS[k]));
    }
    xl_int value;
    xl_int_from_signed_limbs(&value, limbs, LANE_OFFSETS, LANE_LIMBS, &FP_MODULUS.value);
    fp_from_int(&elements[i], &value);
  }
}
