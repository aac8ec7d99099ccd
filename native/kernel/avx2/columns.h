// The exact sums of products of limbs, from which early_fold.h and late_reduction.h make a product.
#pragma once

#include "kernel/avx2/carry.h"

// `high` sums a column on top of its rounder, and `low` collects what each addition rounded away.
// Columns from LANE_LIMBS up are held over the span, so they use the weights of those below.
typedef struct {
  quad high[2 * LANE_LIMBS];
  quad low[2 * LANE_LIMBS];
} column_sums;

XL_INLINE quad column_rounder(int n) { return limb_rounder(n % LANE_LIMBS); }

// What column n passes to the next.
XL_INLINE quad column_excess(const column_sums *c, int n) { return c->high[n] - column_rounder(n); }

// The barrier keeps the sums in source order. Compilers would postpone them and spill every term.
XL_INLINE void record_term(column_sums *c, int n, quad sum, quad error, bool is_first) {
  c->high[n] = sum;
  c->low[n] = is_first ? error : c->low[n] + error;
  __asm__ volatile("" : "+x"(c->low[n]));
}

XL_INLINE void add_term(column_sums *c, int n, quad a, quad b, bool is_first) {
  quad before = is_first ? column_rounder(n) : c->high[n];
  quad sum = fused(a, b, before);
  record_term(c, n, sum, fused(a, b, before - sum), is_first);
}

// add_term with `b` read from memory, which leaves the registers to the columns. The sum stays in
// its register, or GCC would add a move to every term.
XL_INLINE void add_stored_term(column_sums *c, int n, quad a, const quad *b, bool is_first) {
  quad sum = is_first ? column_rounder(n) : c->high[n];
  quad error;
  __asm__ volatile("vmovapd %[sum], %[error]\n\t"
                   "vfmadd231pd %[b], %[a], %[sum]\n\t"
                   "vsubpd %[sum], %[error], %[error]\n\t"
                   "vfmadd231pd %[b], %[a], %[error]"
                   : [sum] "+&x"(sum), [error] "=&x"(error)
                   : [a] "x"(a), [b] "m"(*b));
  record_term(c, n, sum, error, is_first);
}

// A product's second operand, as it is for the lower columns and as it is for the upper ones.
typedef struct {
  quad lower[LANE_LIMBS];
  quad upper[LANE_LIMBS];
} factor_limbs;

XL_INLINE void spread_factor(factor_limbs *r, const fp4 *b, double upper_scale) {
  XL_UNROLL
  for (int j = 0; j < LANE_LIMBS; j++) {
    r->lower[j] = b->limb[j];
    if (j > 0) {
      r->upper[j] = b->limb[j] * quad_of(upper_scale);
    }
  }
}

// Columns go in groups whose sums fit the sixteen registers.
enum {
  COLUMN_GROUPS = (LANE_COLUMNS + 5) / 6,
  GROUP_COLUMNS = (LANE_COLUMNS + COLUMN_GROUPS - 1) / COLUMN_GROUPS
};

// Sums those of a group's columns that exist. a[i] b[j] goes to column i + j, modulo LANE_COLUMNS.
// Row by row, neighbouring instructions belong to different columns and never wait for each other.
XL_INLINE void sum_group(column_sums *c, int first, const fp4 *a, const factor_limbs *b,
                         bool is_square) {
  XL_UNROLL
  for (int i = 0; i < LANE_LIMBS; i++) {
    XL_UNROLL
    for (int n = first; n < first + GROUP_COLUMNS; n++) {
      const int j = (n + LANE_COLUMNS - i) % LANE_COLUMNS;
      if (n < 0 || n >= LANE_COLUMNS || j >= LANE_LIMBS || (is_square && i > j)) {
        continue;
      }
      const quad limb = is_square && i < j ? a->limb[i] + a->limb[i] : a->limb[i];
      const quad *factor = i + j < LANE_LIMBS ? &b->lower[j] : &b->upper[j];
      const bool is_first = i == 0 || (n >= LANE_LIMBS && j == TOP_LIMB);
      if (is_first || (is_square && LANE_LIMBS <= 6)) {
        add_term(c, n, limb, *factor, is_first);
      } else {
        add_stored_term(c, n, limb, factor, false);
      }
    }
  }
}
