// The multiplication of glv_exchange.h on an isogenous Edwards curve. The endomorphisms exist only
// on the cubic, so all four of their images make the descent. Every part is odd and written in
// digits +-1, so each column adds or subtracts one of eight points.
#pragma once

#include "model/endomorphism/decompose.h"
#include "model/endomorphism/edwards_step.h"
#include "model/line/isogeny.h"
#include "model/line/keys.h"
#include "model/multiply/subsets.h"

#include "model/endomorphism/glv_bases.h"

enum { GLV_ENTRIES = 8 };

// Splits a scalar into parts whose bits b stand for the digits 2b - 1 of its own parts.
static const decomposition SIGNED_COLUMNS = SIGNED_COLUMNS_DECOMPOSITION;

// A scalar is first multiplied by one of these, so that the result is [KEY_FACTOR k]P or [k]P.
static const xl_int WITH_KEY_FACTOR = SIGNED_COLUMNS_WITH_KEY_FACTOR;
static const xl_int WITHOUT_KEY_FACTOR = SIGNED_COLUMNS_WITHOUT_KEY_FACTOR;

// A row is P, plus Phi P, Psi P and Phi Psi P where its bits 0, 1 and 2 are set: seven additions.
// So the columns' signs belong to half of each image, and to P plus those halves.
static void build_glv_table(addend table[GLV_ENTRIES], const ratio *x, const ratio *y) {
  point bases[GLV_BASES];
  point sums[GLV_ENTRIES];
  glv_bases(bases, x, y);
  subset_sums_vartime(sums, bases, GLV_BASES);
  for (int row = 0; row < GLV_ENTRIES; row++) {
    addend_from_point(&table[row], &sums[row]);
  }
}

XL_OUTLINE bool glv_multiply(ratio *r, xl_bytes key, const xl_int *k, bool keeps_key_factor) {
  ratio x;
  ratio y;
  if (!lift_key_vartime(&x, &y, key)) {
    return false;
  }
  addend table[GLV_ENTRIES];
  build_glv_table(table, &x, &y);
  xl_int scaled;
  multiscalar columns;
  xl_mod_mul(&scaled, k, keeps_key_factor ? &WITH_KEY_FACTOR : &WITHOUT_KEY_FACTOR, &ORDER);
  decompose(&columns, &scaled, &SIGNED_COLUMNS);

  point sum;
  point_set_identity(&sum);
  for (unsigned i = SIGNED_COLUMNS.bits; i-- > 0;) {
    const uint32_t signs = pattern_at(&columns, 4, i);
    const xl_mask is_negative = ~xl_mask_from_bit(signs);
    addend found;
    xl_lookup(&found, table, sizeof found, GLV_ENTRIES,
              ((signs >> 1) ^ (uint32_t)is_negative) & (GLV_ENTRIES - 1));
    entry_negate_if(&found, is_negative);
    if (i > 0) {
      add_and_double(&sum, &found, 1);
    } else {
      point_add(&sum, &found);
    }
  }
  x_from_point(r, &sum);
  return true;
}
