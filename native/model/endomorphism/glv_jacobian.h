// The table and the step of glv_exchange.h where a is 0. The table is the eight sums
// P +- Phi P +- Psi P +- Phi Psi P, none of which is exceptional: the lattice has no vector that
// short.
#pragma once

#include "model/endomorphism/glv_curve.h"
#include "model/line/jacobian_map.h"
#include "model/weierstrass/zero_a.h"

// The entries are affine points of the curve scaled by z. The formulas do not use b, so they serve
// there too, and a sum comes back when its Z is multiplied by z.
typedef struct {
  entry entries[GLV_ENTRIES];
  fe z;
} glv_table;

// r = (p - q, p + q), with Z multiplied by `gap`.
static void difference_and_sum(entry r[2], fe *gap, const entry *p, const entry *q) {
  co_z_chord c;
  fe slopes[2];
  co_z_begin(&c, p, q);
  fe_add(&slopes[0], &p->y, &q->y);
  fe_sub(&slopes[1], &p->y, &q->y);
  co_z_finish(&r[0], &c, &slopes[0]);
  co_z_finish(&r[1], &c, &slopes[1]);
  *gap = c.gap;
}

// P -+ Phi P, and their images under Psi. Psi conjugates Z, so Z is made real first.
static void glv_halves(entry halves[2], entry images[2], fe *z, const point *p) {
  const entry first = {p->x, p->y};
  entry image = first;
  fe_times(&image.x, &image.x, &MAPS.phi_x);
  fe factor;
  difference_and_sum(halves, &factor, &first, &image);
  fe_times(z, &p->z, &factor);

  fe_conjugate(&factor, z);
  fe_times(z, z, &factor);
  rescale(halves, 2, &factor);
  for (int i = 0; i < 2; i++) {
    images[i] = halves[i];
    apply_psi(&images[i].x, &images[i].y);
  }
}

// Bits 0, 1 and 2 of a row are set where Phi P, Psi P and Phi Psi P are added, not subtracted.
static void build_glv_table(glv_table *r, const ratio *x, const ratio *y) {
  point p;
  entry halves[2];
  entry images[2];
  entry sums[4][2];
  fe gaps[4];
  point_from_cubic(&p, x, y);
  glv_halves(halves, images, &r->z, &p);
  for (int i = 0; i < 4; i++) {
    difference_and_sum(sums[i], &gaps[i], &halves[i % 2], &images[i / 2]);
  }

  // Each pair of sums takes the three gaps of the others.
  fe pairs[2];
  fe_times(&pairs[0], &gaps[2], &gaps[3]);
  fe_times(&pairs[1], &gaps[0], &gaps[1]);
  fe_times(&r->z, &r->z, &pairs[0]);
  fe_times(&r->z, &r->z, &pairs[1]);
  for (int i = 0; i < 4; i++) {
    fe factor;
    fe_times(&factor, &pairs[i / 2], &gaps[i ^ 1]);
    rescale(sums[i], 2, &factor);
    const int row_of_sum = (i % 2) | 2 | (i / 2) << 2;
    r->entries[row_of_sum] = sums[i][1];
    r->entries[row_of_sum ^ 6] = sums[i][0];
  }
}

XL_INLINE void start_columns(point *r, const entry *found) {
  *r = (point){found->x, found->y, FE_ONE};
}

// Doubles the sum of the columns above, and adds this column's entry. The doubling comes first, so
// that it hides the lookup.
XL_INLINE void add_column(point *r, const glv_table *table, const entry *found, unsigned column) {
  point_double(r, 1);
  // Above these columns, the sum and the difference are odd vectors too short for the lattice.
  if (column < EXCEPTIONAL_COLUMNS) {
    add_complete(r, found, nullptr);
  } else {
    add_distinct(r, found, nullptr);
  }
  if (column == 0) {
    fe_times(&r->z, &r->z, &table->z);
  }
}
