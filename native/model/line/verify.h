// qDSA's check, [h]R = +-[h s]G +- [c][h]Q, done on full points.
//
// The key is cleared on the line and then lifted, so every point has odd order. R needs no
// test of its own against the twist: no x of odd order lies on both curves.
#pragma once

#include "model/line/keys.h"

static bool prepare_key_vartime(void *table, xl_bytes encoded, bool is_lenient) {
  (void)is_lenient;
  point key;
  if (!lift_key_vartime(&key, encoded)) {
    return false;
  }
  prepare_point_vartime(table, &key);
  return true;
}

static bool verify_vartime(const xl_relation *relation, const void *table, bool is_lenient) {
  (void)is_lenient;
  // The key's part comes back to the line times ROUND_TRIP, so the others follow suit.
  static const xl_int FACTOR = {{(uint64_t)CLEAR * ROUND_TRIP}};
  ratio commitment;
  if (!decode_cleared_vartime(&commitment, (xl_bytes){relation->commitment, FE_BYTES},
                              CLEAR * ROUND_TRIP)) {
    return false;
  }
  line_to_cubic(&commitment);

  point part;
  if (table != NULL) {
    multiply_prepared_vartime(&part, table, &relation->key_scalar);
  } else if (!multiply_key_vartime(&part, relation->key, &relation->key_scalar)) {
    return false;
  }
  addend key_part;
  addend_from_point(&key_part, &part);
  xl_int base_scalar;
  xl_mod_mul(&base_scalar, &FACTOR, &relation->base_scalar, &ORDER);
  multiply_generator_vartime(&part, &base_scalar);

  for (int subtract = 0; subtract < 2; subtract++) {
    point sum = part;
    ratio x;
    point_add_vartime(&sum, &key_part, subtract);
    x_from_point(&x, &sum);
    if (ratio_equals(&x, &commitment)) {
      return true;
    }
  }
  return false;
}
