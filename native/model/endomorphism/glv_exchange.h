// Key exchange by the four-dimensional GLV method (Longa and Sica, 2012) on full points. Every
// part is odd and written in digits +-1, so each column adds one of P +- Phi P +- Psi P +- Phi Psi
// P.
#pragma once

#include "model/endomorphism/decompose.h"
#include "model/endomorphism/glv_curve.h"
#include "model/line/keys.h"

// Splits k / 2 into parts whose bits b stand for the digits 2b - 1 of the parts of k.
static const decomposition SIGNED_COLUMNS = SIGNED_COLUMNS_DECOMPOSITION;

enum { GLV_ENTRIES = 8 };

// Bits 0, 1 and 2 of a row are set where Phi P, Psi P and Phi Psi P are added, not subtracted.
// The point is public, and no sum here can be exceptional: no such short vector is in the lattice.
static void glv_table(entry table[GLV_ENTRIES], const point *p) {
  point image;
  addend term;
  point halves[2] = {*p, *p}; // P -+ Phi P
  point_phi(&image, p);
  addend_from_point(&term, &image);
  point_add_vartime(&halves[0], &term, true);
  point_add_vartime(&halves[1], &term, false);

  point sums[GLV_ENTRIES];
  for (unsigned second = 0; second < 2; second++) {
    point_psi(&image, &halves[second]);
    addend_from_point(&term, &image);
    const unsigned added = 2 | (second << 2);
    for (unsigned first = 0; first < 2; first++) {
      sums[first | added] = halves[first];
      sums[first | (added ^ 6)] = halves[first];
      point_add_vartime(&sums[first | added], &term, false);
      point_add_vartime(&sums[first | (added ^ 6)], &term, true);
    }
  }
  entries_from_points(table, sums, GLV_ENTRIES);
}

// [k]P for k < n and a public P of order n.
XL_OUTLINE void glv_multiply(point *r, const point *p, const xl_int *k) {
  entry table[GLV_ENTRIES];
  glv_table(table, p);
  xl_int half;
  multiscalar columns;
  xl_mod_halve(&half, k, &ORDER);
  decompose(&columns, &half, &SIGNED_COLUMNS);

  for (unsigned i = SIGNED_COLUMNS.bits; i-- > 0;) {
    const uint32_t signs = pattern_at(&columns, 4, i);
    const xl_mask is_negative = ~xl_mask_from_bit(signs);
    entry found;
    xl_lookup(&found, table, sizeof found, GLV_ENTRIES,
              ((signs >> 1) ^ (uint32_t)is_negative) & (GLV_ENTRIES - 1));
    entry_negate_if(&found, is_negative);
    if (i == SIGNED_COLUMNS.bits - 1) {
      *r = (point){found.x, found.y, FE_ONE};
      continue;
    }
    point_double(r, 1);
    // Above these columns, the sum and the difference are odd vectors too short for the lattice.
    if (i < EXCEPTIONAL_COLUMNS) {
      add_complete(r, &found, NULL);
    } else {
      add_distinct(r, &found, NULL);
    }
  }
}

// A scalar is CLEAR times a number in (0, n), and the key takes that factor. So the endomorphisms
// see a point of order n, and no result is the identity.
static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    point peer;
    point multiple;
    point_set_identity(&multiple);
    accepted[i] = lift_key_vartime(&peer, keys[i]) ? XL_TRUE : XL_FALSE;
    if (accepted[i]) {
      xl_int k;
      xl_int_shift_right(&k, &scalars[i], (unsigned)__builtin_ctz(CLEAR));
      glv_multiply(&multiple, &peer, &k);
    }
    x_from_point(&results[i], &multiple);
    line_from_cubic(&results[i]);
  }
  encode_ratios(shared, results, count);
}
