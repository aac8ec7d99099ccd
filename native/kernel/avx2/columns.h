// The exact sums of products of limbs, from which early_fold.h and late_reduction.h make a product.
#pragma once

#include "kernel/avx2/carry.h"

// `high` sums a column on top of its rounder, and `low` collects what each addition rounded away.
// Columns from LANE_LIMBS up are held over the span, so they use the weights of those below.
typedef struct {
  quad high[2 * LANE_LIMBS];
  quad low[2 * LANE_LIMBS];
} column_sums;

// That of a carry, or a higher one where a negative sum would reach a double's fractions. A
// positive sum may pass a power of two instead, and then only leaves more to `low`.
XL_INLINE quad column_rounder(int n) { return quad_of(COLUMN_ROUNDERS[n % LANE_LIMBS]); }

// What column n passes to the next.
XL_INLINE quad column_excess(const column_sums *c, int n) { return c->high[n] - column_rounder(n); }

// The barrier keeps the sums in source order. Compilers would postpone them and spill every term.
XL_INLINE void add_term(column_sums *c, int n, quad a, quad b, bool is_first) {
  const quad before = is_first ? column_rounder(n) : c->high[n];
  c->high[n] = fused(a, b, before);
  const quad error = fused(a, b, before - c->high[n]);
  c->low[n] = is_first ? error : c->low[n] + error;
  __asm__ volatile("" : "+x"(c->low[n]));
}

// add_term with `b` read from memory, which leaves the registers to the columns. Both sums stay in
// their registers: the count of instructions bounds a product, and GCC would add moves.
XL_INLINE void add_stored_term(column_sums *c, int n, quad a, const quad *b, bool is_first) {
  if (is_first) {
    add_term(c, n, a, *b, true);
    return;
  }
  quad error;
  __asm__ volatile("vmovapd %[high], %[error]\n\t"
                   "vfmadd231pd %[b], %[a], %[high]\n\t"
                   "vsubpd %[high], %[error], %[error]\n\t"
                   "vfmadd231pd %[b], %[a], %[error]\n\t"
                   "vaddpd %[error], %[low], %[low]"
                   : [high] "+&x"(c->high[n]), [low] "+&x"(c->low[n]), [error] "=&x"(error)
                   : [a] "x"(a), [b] "m"(*b));
}

// A product's second operand, as it is for the upper columns. Its lowest limb never reaches them.
XL_INLINE void scale_for_upper_columns(fp4 *r, const fp4 *b, double factor) {
  XL_UNROLL
  for (int j = 1; j < LANE_LIMBS; j++) {
    r->limb[j] = b->limb[j] * quad_of(factor);
  }
}

// Columns go in groups whose sums fit the sixteen registers.
enum {
  COLUMN_GROUPS = (LANE_COLUMNS + 5) / 6,
  GROUP_COLUMNS = (LANE_COLUMNS + COLUMN_GROUPS - 1) / COLUMN_GROUPS
};

// Sums those of a group's columns that exist. a[i] b[j] goes to column i + j, modulo LANE_COLUMNS.
// Row by row, neighbouring instructions belong to different columns and never wait for each other.
XL_INLINE void sum_group(column_sums *c, int first, const fp4 *a, const fp4 *b, const fp4 *upper_b,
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
      const quad *factor = &(i + j < LANE_LIMBS ? b : upper_b)->limb[j];
      const bool is_first = i == 0 || (n >= LANE_LIMBS && j == TOP_LIMB);
      // The factors stay in registers where there is room for them.
      if (LANE_LIMBS <= (is_square ? 6 : 3)) {
        add_term(c, n, limb, *factor, is_first);
      } else {
        add_stored_term(c, n, limb, factor, is_first);
      }
    }
  }
}
