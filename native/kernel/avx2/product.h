// Carries and products of four lanes modulo p = 2^FP_BITS - FP_FOLD, in doubles with fused
// multiply-add. A 255-bit element takes six limbs where 32-bit integer products need ten, and limbs
// are signed for free.
//
// Limb k holds a multiple of 2^LANE_OFFSETS[k], weight included. Every operation is exact: the only
// roundings are those that split a value at a limb's boundary, and both parts are kept.
// No subnormal, infinity or NaN can arise.
#pragma once

#include "kernel/avx2/quad.h"

typedef struct {
  quad limb[LANE_LIMBS];
} fp4;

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

XL_INLINE void scale_and_carry(fp4 *r, const fp4 *a, lanes factors) {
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

XL_INLINE void fp4_carry(fp4 *r, const fp4 *a) { scale_and_carry(r, a, EVERY_LANE(1)); }

// Where the generator proves the room, a loose operand goes straight into a cheap product.
XL_INLINE void carry_if_tight(fp4 *r, const fp4 *a, bool has_room) {
  if (has_room) {
    *r = *a;
  } else {
    fp4_carry(r, a);
  }
}

XL_INLINE void fp4_scale(fp4 *r, const fp4 *a, lanes factors) {
  bool has_room = true;
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    has_room &= is_factor_below(factors.lane[i], LANES_LOOSE_FACTOR);
  }
  carry_if_tight(r, a, has_room);
  scale_and_carry(r, r, factors);
}

// `high` sums a column on top of its rounder, and `low` collects what each addition rounded away.
typedef struct {
  quad high[LANE_LIMBS];
  quad low[LANE_LIMBS];
} column_sums;

// The barrier keeps the sums in source order. Compilers would postpone them and spill every term.
XL_INLINE void record_term(column_sums *c, int k, quad sum, quad error, bool is_first) {
  c->high[k] = sum;
  c->low[k] = is_first ? error : c->low[k] + error;
  __asm__ volatile("" : "+x"(c->low[k]));
}

XL_INLINE void add_term(column_sums *c, int k, quad a, quad b, bool is_first) {
  quad before = is_first ? limb_rounder(k) : c->high[k];
  quad sum = fused(a, b, before);
  record_term(c, k, sum, fused(a, b, before - sum), is_first);
}

// add_term with `b` read from memory, which leaves the registers to the columns.
XL_INLINE void add_stored_term(column_sums *c, int k, quad a, const quad *b, bool is_first) {
  quad sum;
  quad error = is_first ? limb_rounder(k) : c->high[k];
  __asm__ volatile("vmovapd %[b], %[sum]\n\t"
                   "vfmadd213pd %[error], %[a], %[sum]\n\t"
                   "vsubpd %[sum], %[error], %[error]\n\t"
                   "vfmadd231pd %[b], %[a], %[error]"
                   : [sum] "=&x"(sum), [error] "+&x"(error)
                   : [a] "x"(a), [b] "m"(*b));
  record_term(c, k, sum, error, is_first);
}

XL_INLINE void finish_columns(fp4 *r, column_sums *c) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    c->high[k] -= limb_rounder(k);
  }
  pass_upward(r, c->low, c->high);
}

// Columns go in groups whose sums fit the sixteen registers. Within a group they go row by row, so
// that neighbouring instructions belong to different columns and never wait for each other.
enum {
  COLUMN_GROUPS = (LANE_LIMBS + 5) / 6,
  GROUP_COLUMNS = (LANE_LIMBS + COLUMN_GROUPS - 1) / COLUMN_GROUPS
};

XL_INLINE void multiply_lanes(fp4 *r, const fp4 *a, const fp4 *b, bool is_square) {
  // Column k takes a[i] times factors[LANE_LIMBS + k - i].
  quad factors[2 * LANE_LIMBS];
  XL_UNROLL
  for (int j = 0; j < LANE_LIMBS; j++) {
    factors[LANE_LIMBS + j] = b->limb[j];
    if (j > 0) {
      factors[j] = b->limb[j] * wrap_factor();
    }
  }
  column_sums c;
  XL_UNROLL
  for (int first = 0; first < LANE_LIMBS; first += GROUP_COLUMNS) {
    XL_UNROLL
    for (int i = 0; i < LANE_LIMBS; i++) {
      XL_UNROLL
      for (int k = first; k < first + GROUP_COLUMNS; k++) {
        const int j = (k + LANE_LIMBS - i) % LANE_LIMBS;
        if (k >= LANE_LIMBS || (is_square && i > j)) {
          continue;
        }
        const quad limb = is_square && i < j ? a->limb[i] + a->limb[i] : a->limb[i];
        if (i == 0 || (is_square && COLUMN_GROUPS == 1)) {
          add_term(&c, k, limb, factors[LANE_LIMBS + k - i], i == 0);
        } else {
          add_stored_term(&c, k, limb, &factors[LANE_LIMBS + k - i], false);
        }
      }
    }
  }
  finish_columns(r, &c);
}

XL_INLINE void fp4_mul(fp4 *r, const fp4 *a, const fp4 *b, [[maybe_unused]] lanes hints) {
  multiply_lanes(r, a, b, false);
}

XL_INLINE void fp4_sqr(fp4 *r, const fp4 *a, [[maybe_unused]] lanes hints) {
  multiply_lanes(r, a, a, true);
}

XL_INLINE void fp4_step_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  multiply_lanes(r, a, b, every_lane_is(hints, LANE_SQUARE));
}
