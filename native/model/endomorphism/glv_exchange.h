// Key exchange by the four-dimensional GLV method (Longa and Sica, 2012) on full points.
// Every part is odd and written in digits +-1, so each column adds one of the points
// P +- Phi P +- Psi P +- Phi Psi P.
#pragma once

#include "model/endomorphism/decompose.h"
#include "model/endomorphism/glv_curve.h"
#include "model/endomorphism/glv_table.h"
#include "model/line/keys.h"

// Splits k / 2 into parts whose bits b stand for the digits 2b - 1 of the parts of k.
static const decomposition SIGNED_COLUMNS = SIGNED_COLUMNS_DECOMPOSITION;

// [k]P for k < n and a public P of order n.
XL_OUTLINE void glv_multiply(point *r, const point *p, const xl_int *k) {
  entry table[GLV_ENTRIES];
  fe table_z;
  glv_table(table, &table_z, p);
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
    fe_negate_if(&found.y, is_negative);
    if (i == SIGNED_COLUMNS.bits - 1) {
      *r = (point){found.x, found.y, FE_ONE};
      continue;
    }
    point_double(r, 1);
    // Above these columns, the sum and the difference are odd vectors too short for the lattice.
    if (i < EXCEPTIONAL_COLUMNS) {
      add_complete(r, &found, nullptr);
    } else {
      add_distinct(r, &found, nullptr);
    }
  }
  fe_times(&r->z, &r->z, &table_z);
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

XL_INLINE bool multiply_key_vartime(ratio *r, xl_bytes key, const xl_int *k) {
  point lifted;
  if (!lift_key_vartime(&lifted, key)) {
    return false;
  }
  point multiple;
  glv_multiply(&multiple, &lifted, k);
  x_from_point(r, &multiple);
  return true;
}
