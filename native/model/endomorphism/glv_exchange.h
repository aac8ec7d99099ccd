// Key exchange by the four-dimensional GLV method (Longa and Sica, 2012) on full points. Every part
// is odd and written in digits +-1, so each column adds or subtracts one of eight points. The
// instance first includes their table: glv_edwards.h or glv_jacobian.h.
#pragma once

#include "model/endomorphism/decompose.h"
#include "model/line/keys.h"

// Splits k times the factor into parts whose bits b stand for the digits 2b - 1 of the parts of k.
static const decomposition SIGNED_COLUMNS = SIGNED_COLUMNS_DECOMPOSITION;
static const xl_int COLUMNS_FACTOR = SIGNED_COLUMNS_FACTOR;

// Divides by what the way to the points and back will multiply by.
XL_LOCAL void undo_round_trip(xl_int *k) {
  for (int factor = 1; factor < ROUND_TRIP; factor *= 2) {
    xl_mod_halve(k, k, &ORDER);
  }
}

// The cubic's x of [KEY_FACTOR k]P for k < n, in time that depends on the key alone.
XL_OUTLINE bool glv_multiply(ratio *r, xl_bytes key, const xl_int *k) {
  ratio x;
  ratio y;
  if (!lift_key_vartime(&x, &y, key)) {
    return false;
  }
  glv_table table;
  build_glv_table(&table, &x, &y);
  xl_int scaled;
  multiscalar columns;
  xl_mod_mul(&scaled, k, &COLUMNS_FACTOR, &ORDER);
  decompose(&columns, &scaled, &SIGNED_COLUMNS);

  point sum;
  for (unsigned i = GLV_COLUMNS; i-- > 0;) {
    const uint32_t signs = pattern_at(&columns, 4, i);
    const xl_mask is_negative = ~xl_mask_from_bit(signs);
    entry found;
    xl_lookup(&found, table.entries, sizeof found, GLV_ENTRIES,
              ((signs >> 1) ^ (uint32_t)is_negative) & (GLV_ENTRIES - 1));
    entry_negate_if(&found, is_negative);
    add_column(&sum, &table, &found, i);
  }
  x_from_point(r, &sum);
  return true;
}

// A scalar is CLEAR times a number in (0, n), and the key takes that factor. So the endomorphisms
// see a point of order n, and no result is the identity.
static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    xl_int k;
    xl_int_shift_right(&k, &scalars[i], (unsigned)__builtin_ctz(CLEAR));
    undo_round_trip(&k);
    line_identity(&results[i]);
    accepted[i] = glv_multiply(&results[i], keys[i], &k) ? XL_TRUE : XL_FALSE;
    line_from_cubic(&results[i]);
  }
  encode_ratios(shared, results, count);
}

XL_INLINE bool multiply_key_vartime(ratio *r, xl_bytes key, const xl_int *k) {
  return glv_multiply(r, key, k);
}
