// The eight sums P +- Phi P +- Psi P +- Phi Psi P for a public P of order n, as entries beside one
// Z. No sum here is exceptional, since the lattice has no vector that short.
#pragma once

#include "model/endomorphism/glv_curve.h"

enum { GLV_ENTRIES = 8 };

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
  point image;
  point_phi(&image, p);
  entry terms[2] = {{p->x, p->y}, {image.x, image.y}};
  *z = p->z;
  // Where a is 0, Phi leaves Z alone.
  if (!HAS_ZERO_A) {
    rescale(&terms[0], 1, &image.z);
    rescale(&terms[1], 1, &p->z);
    fe_times(z, z, &image.z);
  }
  fe factor;
  difference_and_sum(halves, &factor, &terms[0], &terms[1]);
  fe_times(z, z, &factor);

  fe_conjugate(&factor, z);
  fe_times(z, z, &factor);
  rescale(halves, 2, &factor);
  for (int i = 0; i < 2; i++) {
    point_psi(&image, &(point){halves[i].x, halves[i].y, *z});
    images[i] = (entry){image.x, image.y};
  }
}

// Bits 0, 1 and 2 of a row are set where Phi P, Psi P and Phi Psi P are added, not subtracted.
//
// The entries are affine points of the curve scaled by z, and a sum of them comes back to this
// curve when its Z is multiplied by z. That scaling would change a nonzero a, so there z is made 1.
static void glv_table(entry table[GLV_ENTRIES], fe *z, const point *p) {
  entry halves[2];
  entry images[2];
  entry sums[4][2];
  fe gaps[4];
  glv_halves(halves, images, z, p);
  for (int i = 0; i < 4; i++) {
    difference_and_sum(sums[i], &gaps[i], &halves[i % 2], &images[i / 2]);
  }

  // Each pair of sums takes the three gaps of the others.
  fe pairs[2];
  fe_times(&pairs[0], &gaps[2], &gaps[3]);
  fe_times(&pairs[1], &gaps[0], &gaps[1]);
  fe_times(z, z, &pairs[0]);
  fe_times(z, z, &pairs[1]);
  if (!HAS_ZERO_A) {
    fe_invert(z, z);
    fe_times(&pairs[0], &pairs[0], z);
    fe_times(&pairs[1], &pairs[1], z);
    *z = FE_ONE;
  }
  for (int i = 0; i < 4; i++) {
    fe factor;
    fe_times(&factor, &pairs[i / 2], &gaps[i ^ 1]);
    rescale(sums[i], 2, &factor);
    const int row_of_sum = (i % 2) | 2 | (i / 2) << 2;
    table[row_of_sum] = sums[i][1];
    table[row_of_sum ^ 6] = sums[i][0];
  }
}
