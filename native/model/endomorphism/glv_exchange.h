// Key exchange by the four-dimensional GLV method (Longa and Sica, 2012) on full points. Every part
// is odd and written in digits +-1, so each column adds or subtracts one of eight points. The
// instance first includes their table: glv_edwards.h or glv_jacobian.h.
#pragma once

#include "model/endomorphism/decompose.h"
#include "model/line/keys.h"

// Splits a scalar into parts whose bits b stand for the digits 2b - 1 of its own parts.
static const decomposition SIGNED_COLUMNS = SIGNED_COLUMNS_DECOMPOSITION;

// A scalar is first multiplied by one of these, so that the result is [KEY_FACTOR k]P or [k]P.
static const xl_int WITH_KEY_FACTOR = SIGNED_COLUMNS_WITH_KEY_FACTOR;
static const xl_int WITHOUT_KEY_FACTOR = SIGNED_COLUMNS_WITHOUT_KEY_FACTOR;

// The cubic's x of that result, in time that depends on the key alone.
XL_OUTLINE bool glv_multiply(ratio *r, xl_bytes key, const xl_int *k, const xl_int *scale) {
  ratio x;
  ratio y;
  if (!lift_key_vartime(&x, &y, key)) {
    return false;
  }
  glv_table table;
  build_glv_table(&table, &x, &y);
  xl_int scaled;
  multiscalar columns;
  xl_mod_mul(&scaled, k, scale, &ORDER);
  decompose(&columns, &scaled, &SIGNED_COLUMNS);

  point sum;
  for (unsigned i = SIGNED_COLUMNS.bits; i-- > 0;) {
    const uint32_t signs = pattern_at(&columns, 4, i);
    const xl_mask is_negative = ~xl_mask_from_bit(signs);
    entry found;
    xl_lookup(&found, table.entries, sizeof found, GLV_ENTRIES,
              ((signs >> 1) ^ (uint32_t)is_negative) & (GLV_ENTRIES - 1));
    entry_negate_if(&found, is_negative);
    if (i == SIGNED_COLUMNS.bits - 1) {
      start_columns(&sum, &found);
    } else {
      add_column(&sum, &table, &found, i);
    }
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
    line_identity(&results[i]);
    accepted[i] =
        glv_multiply(&results[i], keys[i], &scalars[i], &WITHOUT_KEY_FACTOR) ? XL_TRUE : XL_FALSE;
    line_from_cubic(&results[i]);
  }
  encode_ratios(shared, results, count);
}

XL_INLINE bool multiply_key_vartime(ratio *r, xl_bytes key, const xl_int *k) {
  return glv_multiply(r, key, k, &WITH_KEY_FACTOR);
}
