// The lane operations of kernel/contract.h, on pairs.
#pragma once

#include "kernel/simd128/paired_products.h"

typedef struct {
  pair half[2];
} fp4;

// A limb at a time. Clang would make a call of a whole structure's assignment.
XL_INLINE void copy_half(fp4 *r, const fp4 *a, int half) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->half[half].limb[k] = pair_opaque(a->half[half].limb[k]);
  }
}

XL_INLINE void get_lane(fp *r, const fp4 *a, int lane) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    r->limb[k] = (int64_t)a->half[lane / 2].limb[k][lane % 2];
  }
}

// By whole vectors: the store of one word could not be forwarded to the next load.
XL_INLINE void set_lane(fp4 *r, int lane, const fp *a) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    word_pair limb = r->half[lane / 2].limb[k];
    limb[lane % 2] = (uint64_t)a->limb[k];
    r->half[lane / 2].limb[k] = pair_opaque(limb);
  }
}

XL_OUTLINE void fp4_pack(fp4 *r, const fp elements[4]) {
  for (int i = 0; i < 4; i++) {
    fp carried;
    fp_carry(&carried, &elements[i]);
    set_lane(r, i, &carried);
  }
}

XL_OUTLINE void fp4_unpack(fp elements[4], const fp4 *a) {
  for (int i = 0; i < 4; i++) {
    get_lane(&elements[i], a, i);
    fp_carry(&elements[i], &elements[i]);
  }
}

XL_INLINE uint64_t pick_word(const fp4 *a, const fp4 *b, int k, int32_t from) {
  return (from < 4 ? a : b)->half[from / 2 % 2].limb[k][from % 2];
}

XL_INLINE void fp4_shuffle(fp4 *r, const fp4 *a, const fp4 *b, lanes from) {
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    word_pair first = {pick_word(a, b, k, from.lane[0]), pick_word(a, b, k, from.lane[1])};
    word_pair second = {pick_word(a, b, k, from.lane[2]), pick_word(a, b, k, from.lane[3])};
    r->half[0].limb[k] = pair_opaque(first);
    r->half[1].limb[k] = pair_opaque(second);
  }
}

XL_INLINE word_pair signed_multiple(word_pair a, int32_t coefficient) {
  if (coefficient == 0) {
    return (word_pair){};
  }
  return coefficient < 0 ? -a : coefficient == 1 ? a : a + a;
}

XL_INLINE void fp4_combine(fp4 *r, const fp4 *a, lanes s, const fp4 *b, lanes t) {
  XL_UNROLL
  for (int half = 0; half < 2; half++) {
    XL_UNROLL
    for (int k = 0; k < FP_LIMBS; k++) {
      word_pair x = a->half[half].limb[k];
      word_pair y = b->half[half].limb[k];
      word_pair for_first =
          signed_multiple(x, s.lane[2 * half]) + signed_multiple(y, t.lane[2 * half]);
      word_pair for_second =
          signed_multiple(x, s.lane[2 * half + 1]) + signed_multiple(y, t.lane[2 * half + 1]);
      r->half[half].limb[k] = __builtin_shufflevector(for_first, for_second, 0, 3);
    }
  }
}

// Products of pairs are already carried.
XL_INLINE void fp4_carry(fp4 *r, const fp4 *a) {
  if (r != a) {
    copy_half(r, a, 0);
    copy_half(r, a, 1);
  }
}

XL_INLINE void scale_lane(fp4 *r, int lane, int32_t factor) {
  if (factor != 1) {
    fp element;
    get_lane(&element, r, lane);
    fp_scale(&element, &element, factor);
    set_lane(r, lane, &element);
  }
}

XL_INLINE void scale_half(fp4 *r, const fp4 *a, int half, int32_t first, int32_t second) {
#ifdef HAS_SMALL_SCALE
  if (first != 1 && second != 1 && is_small_factor(first) && is_small_factor(second)) {
    pair_scale_small(&r->half[half], &a->half[half], first, second);
    return;
  }
#endif
  copy_half(r, a, half);
  scale_lane(r, 2 * half, first);
  scale_lane(r, 2 * half + 1, second);
}

XL_INLINE void fp4_scale(fp4 *r, const fp4 *a, lanes factors) {
  scale_half(r, a, 1, factors.lane[2], factors.lane[3]);
  scale_half(r, a, 0, factors.lane[0], factors.lane[1]);
}

// The barrier keeps the operands in memory, as a call would.
XL_INLINE void multiply_half(pair *r, const pair *a, const pair *b, bool is_square,
                             bool is_inline) {
  if (is_inline) {
    __asm__ volatile("" : : "r"(r), "r"(a), "r"(is_square ? a : b) : "memory");
    multiply_pair(r, from_pair(a), from_pair(is_square ? a : b), is_square, STEP_OPERAND);
  } else if (is_square) {
    pair_sqr(r, a);
  } else {
    pair_mul(r, a, b);
  }
}

// The upper pair goes first: in a ladder it has the longer way to go.
XL_INLINE void multiply_halves(fp4 *r, const fp4 *a, const fp4 *b, lanes hints, bool is_inline) {
  XL_UNROLL
  for (int half = 1; half >= 0; half--) {
    const int32_t *hint = &hints.lane[2 * half];
    if (hint[0] != LANE_UNUSED || hint[1] != LANE_UNUSED) {
      multiply_half(&r->half[half], &a->half[half], &b->half[half],
                    hint[0] == LANE_SQUARE && hint[1] == LANE_SQUARE, is_inline);
    }
  }
}

XL_INLINE void fp4_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  multiply_halves(r, a, b, hints, false);
}

// With more limbs or columns, an inline step would overflow the cache of decoded instructions.
#define IS_STEP_INLINE (!IS_LONG_PRODUCT && TERMS_WRAP)

XL_INLINE void fp4_step_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  multiply_halves(r, a, b, hints, IS_STEP_INLINE);
}

// A bundle leaves no product without a partner, but makes calls. An inline step is about as fast.
#if !IS_STEP_INLINE
#define HAS_BUNDLES
#endif

XL_INLINE void fp4_sqr(fp4 *r, const fp4 *a, lanes hints) { fp4_mul(r, a, a, hints); }

enum { LANES_FUSE_HADAMARD = false };

typedef fp fp4_multiplier;

XL_INLINE void fp4_prepare_multiplier(fp4_multiplier *r, [[maybe_unused]] const fp *ratio,
                                      const fp *x) {
  *r = *x;
}

XL_INLINE void fp4_scale_and_mul(fp4 *r, const fp4 *a, int32_t first, int32_t second,
                                 const fp4_multiplier *x) {
  fp last;
  get_lane(&last, a, 3);
  fp4_scale(r, a, LANES(first, second, 1, 1));
  // Every ladder step waits for this product, so a short one is worth its copy.
  if (IS_LONG_PRODUCT) {
    fp_mul(&last, &last, x);
  } else {
    multiply_limbs(&last, &last, x, false);
  }
  set_lane(r, 3, &last);
}

XL_INLINE void swap_pairs_if(pair *a, pair *b, word_pair mask) {
  mask = pair_opaque(mask);
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    word_pair difference = pair_opaque(mask & (a->limb[k] ^ b->limb[k]));
    a->limb[k] ^= difference;
    b->limb[k] ^= difference;
  }
}

// Lanes 2 and 3 do not wait for the mask.
XL_INLINE void fp4_pick_pair(fp4 *r, fp4 *s, const fp4 *a, xl_mask condition) {
  const word_pair mask = pair_opaque((word_pair){condition, condition});
  XL_UNROLL
  for (int k = 0; k < FP_LIMBS; k++) {
    const word_pair lower = a->half[0].limb[k];
    const word_pair upper = a->half[1].limb[k];
    const word_pair picked = lower ^ pair_opaque(mask & (lower ^ upper));
    r->half[0].limb[k] = picked;
    s->half[0].limb[k] = picked;
    r->half[1].limb[k] = upper;
    s->half[1].limb[k] = lower;
  }
}

XL_INLINE void fp4_swap_lanes_if(fp4 *a, fp4 *b, const xl_mask conditions[4]) {
  swap_pairs_if(&a->half[0], &b->half[0], (word_pair){conditions[0], conditions[1]});
  swap_pairs_if(&a->half[1], &b->half[1], (word_pair){conditions[2], conditions[3]});
}
