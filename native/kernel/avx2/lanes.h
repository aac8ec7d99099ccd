// The lane operations of kernel/contract.h in AVX2: those that move and convert limbs.
#pragma once

#include "integer/radix.h"
#include "kernel/avx2/product.h"

XL_INLINE void fp4_shuffle(fp4 *r, const fp4 *a, const fp4 *b, lanes from) {
  lanes from_a;
  lanes from_b;
  int choice = 0;
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    from_a.lane[i] = from.lane[i] < 4 ? from.lane[i] : i;
    from_b.lane[i] = from.lane[i] < 4 ? i : from.lane[i] - 4;
    choice |= (from.lane[i] / 4) << i;
  }
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] =
        quad_blend(quad_permute(a->limb[k], from_a), quad_permute(b->limb[k], from_b), choice);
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

XL_INLINE void fp4_pick_pair(fp4 *r, fp4 *s, const fp4 *a, xl_mask condition) {
  const __m256d mask = (__m256d)xl_vector_opaque((xl_vector){} + (uint32_t)condition);
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] =
        (quad)_mm256_blendv_pd((__m256d)a->limb[k], (__m256d)quad_swap_halves(a->limb[k]), mask);
  }
  fp4_carry(r, r);
  fp4_shuffle(s, r, r, LANES(0, 1, 0, 1));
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

#define HAS_WIDE_LANES
#define HAS_GATHER

// A register permute takes each lane's candidate from every fp4, and two blends choose among them.
XL_INLINE void fp4_gather(fp4 *r, const fp4 *table, size_t step, const uint32_t indices[4]) {
  typedef uint64_t words __attribute__((vector_size(32)));
  const words at =
      (words)xl_vector_opaque((xl_vector)(words){indices[0], indices[1], indices[2], indices[3]});
  // Element i of a register is its 32-bit words 2i and 2i + 1. The permute ignores higher bits.
  const __m256i halves = (__m256i)(at << 1 | (at << 1 | 1) << 32);
  // A blend reads the top bit.
  const __m256d is_odd = (__m256d)xl_vector_opaque((xl_vector)(at << 61));
  const __m256d is_upper = (__m256d)xl_vector_opaque((xl_vector)(at << 60));
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    __m256d found[4];
    XL_UNROLL
    for (size_t i = 0; i < 4; i++) {
      found[i] = (__m256d)_mm256_permutevar8x32_epi32((__m256i)table[i * step].limb[k], halves);
    }
    r->limb[k] = (quad)_mm256_blendv_pd(_mm256_blendv_pd(found[0], found[1], is_odd),
                                        _mm256_blendv_pd(found[2], found[3], is_odd), is_upper);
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
  // By way of the mantissa. A cast would be undefined for the NaN in a table that is garbage.
  __m256i words[LANE_LIMBS];
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    const quad anchor = quad_of(0x1.8p52 * LANE_WEIGHTS[k]);
    words[k] = _mm256_sub_epi64((__m256i)(carried.limb[k] + anchor), (__m256i)anchor);
  }
  for (int i = 0; i < 4; i++) {
    int64_t limbs[LANE_LIMBS];
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      limbs[k] = words[k][i];
    }
    xl_int value;
    xl_int_from_signed_limbs(&value, limbs, LANE_OFFSETS, LANE_LIMBS, &FP_MODULUS.value);
    fp_from_int(&elements[i], &value);
  }
}

// Each fixed factor x as the rows x * 2^offset(i) mod p, in a half of its own. The even lane holds
// the rows for the upper limbs of the other operand, and the odd lane the negated rows for its
// lower limbs. So a product takes half the rows, and ends as the difference of two lanes.
enum { MULTIPLIER_ROWS = (LANE_LIMBS + 1) / 2 };

typedef struct {
  fp4 row[MULTIPLIER_ROWS];
} fp4_multiplier;

XL_INLINE int upper_limb(int row) {
  return row + MULTIPLIER_ROWS < LANE_LIMBS ? row + MULTIPLIER_ROWS : 0;
}

XL_OUTLINE void fp4_prepare_multiplier(fp4_multiplier *r, const fp *ratio, const fp *x) {
  fp4 packed;
  fp4_pack(&packed, (const fp[4]){*ratio, *ratio, *x, *x});
  for (int i = 0; i < MULTIPLIER_ROWS; i++) {
    const int upper = upper_limb(i);
    const double even = LANE_WEIGHTS[upper];
    const double odd = -LANE_WEIGHTS[i];
    fp4 weights = {};
    weights.limb[i] = (quad){0, odd, 0, odd};
    if (upper > 0) {
      weights.limb[upper] = (quad){even, 0, even, 0};
    }
    multiply_lanes(&r->row[i], &packed, &weights, false);
    fp4_carry(&r->row[i], &r->row[i]);
    for (int k = 0; k < LANE_LIMBS; k++) {
      r->row[i].limb[k] *= (quad){1 / even, -1 / odd, 1 / even, -1 / odd};
    }
  }
}

// Where the top column's upper part times the fold could pass 2^53, most of it goes to limb 1.
XL_INLINE void wrap_excess(column_sums *c) {
  const int top = LANE_LIMBS - 1;
  const quad rounder = limb_rounder(top) * quad_of(LANE_WEIGHTS[1]);
  const quad excess = (c->high[top] + (rounder - limb_rounder(top))) - rounder;
  c->high[top] -= excess;
  c->low[1] = fused(excess, wrap_factor(), c->low[1]);
}

enum { LANES_FUSE_HADAMARD = true };

// Lane 1 takes the ratio of the two small factors, so the even lanes need no work.
XL_INLINE void fp4_scale_and_mul(fp4 *r, const fp4 *a, [[maybe_unused]] int32_t first,
                                 [[maybe_unused]] int32_t second, const fp4_multiplier *factors) {
  fp4 operand;
  carry_if_tight(&operand, a, LANES_MULTIPLY_LOOSE);
  quad limbs[MULTIPLIER_ROWS];
  XL_UNROLL
  for (int i = 0; i < MULTIPLIER_ROWS; i++) {
    limbs[i] =
        (quad)_mm256_unpackhi_pd((__m256d)operand.limb[upper_limb(i)], (__m256d)operand.limb[i]);
  }
  column_sums c;
  XL_UNROLL
  for (int n = 0; n < MULTIPLIER_ROWS; n++) {
    // Limb 0 is the last to be ready, so its row goes last.
    const int i = (n + 1) % MULTIPLIER_ROWS;
    XL_UNROLL
    for (int k = 0; k < LANE_LIMBS; k++) {
      add_stored_term(&c, k, limbs[i], &factors->row[i].limb[k], n == 0);
    }
  }
  if (LANES_SPLIT_WRAP) {
    wrap_excess(&c);
  }
  fp4 halves;
  finish_columns(&halves, &c);
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    const quad kept = quad_permute(operand.limb[k], LANES(0, 0, 2, 2));
    r->limb[k] = (kept + halves.limb[k]) - quad_permute(halves.limb[k], LANES(1, 0, 3, 2));
  }
}
