// The table and the step of glv_exchange.h on an isogenous Edwards curve. The endomorphisms exist
// only on the cubic, so all four of their images make the descent.
#pragma once

#include "model/endomorphism/edwards_step.h"
#include "model/line/isogeny.h"
#include "model/multiply/subsets.h"

#include "model/endomorphism/glv_bases.h"

typedef struct {
  addend entries[GLV_ENTRIES];
} glv_table;

// A row is P, plus Phi P, Psi P and Phi Psi P where its bits 0, 1 and 2 are set: seven additions.
// So the signs of glv_exchange.h belong to half of each image, and to P plus those halves.
static void build_glv_table(glv_table *r, const ratio *x, const ratio *y) {
  point bases[GLV_BASES];
  point sums[GLV_ENTRIES];
  glv_bases(bases, x, y);
  subset_sums_vartime(sums, bases, GLV_BASES);
  for (int row = 0; row < GLV_ENTRIES; row++) {
    addend_from_point(&r->entries[row], &sums[row]);
  }
}

// Adds a column's entry to the sum, and doubles that for the next column.
XL_INLINE void add_column(point *r, [[maybe_unused]] const glv_table *table, const addend *found,
                          unsigned column) {
  if (column > 0) {
    add_and_double(r, found, 1);
  } else {
    point_add(r, found);
  }
}

XL_INLINE void start_columns(point *r, const addend *found) {
  point_set_identity(r);
  add_and_double(r, found, 1);
}
