// The group of a SEC 1 curve, prime or binary. A relation holds when the x of
// [base_scalar]G + [key_scalar]Q, read as an integer, is the commitment r modulo n.
//
// The includer defines `encode_points`, `multiply`, `is_valid_key_vartime` and:
//
//   decode_key_vartime(r, key)          the key's point, with Z = 1
//   x_denominator(r, p)                 x is X over this
//   combine_vartime(r, key, relation)   that sum. With wide lanes, also `combine_each_vartime`
#pragma once

#include "model/group.h"
#include "model/multiply/double.h"
#include "model/multiply/public_keys.h"

static bool prepare_key_vartime(void *table, xl_bytes encoded, [[maybe_unused]] bool is_lenient) {
  point key;
  if (!decode_key_vartime(&key, encoded)) {
    return false;
  }
  prepare_point_vartime(table, &key);
  return true;
}

// Tries each x = r, r + n, ... that is in the field, which saves the inversion.
static bool has_x_vartime(const point *p, const uint8_t *commitment) {
  fe denominator;
  fe x;
  xl_int candidate;
  x_denominator(&denominator, p);
  xl_int_from_be(&candidate, commitment, (ORDER_BITS + 7) / 8);
  for (; fe_from_int(&x, &candidate); xl_int_add(&candidate, &candidate, &ORDER.value)) {
    fe_times(&x, &x, &denominator);
    if (fe_equals(&x, &p->x)) {
      return !fe_is_zero(&p->z);
    }
  }
  return false;
}

static bool verify_vartime(const xl_relation *relation, const void *table,
                           [[maybe_unused]] bool is_lenient) {
  point key;
  point sum;
  if (table != nullptr) {
    double_multiply_prepared_vartime(&sum, &relation->base_scalar, table, &relation->key_scalar);
  } else if (decode_key_vartime(&key, relation->key)) {
    combine_vartime(&sum, &key, relation);
  } else {
    return false;
  }
  return has_x_vartime(&sum, relation->commitment);
}

#ifdef HAS_WIDE_LANES
static void verify_four_vartime(bool holds[4], const xl_relation relations[4]) {
  point keys[4];
  point sums[4];
  for (int i = 0; i < 4; i++) {
    holds[i] = decode_key_vartime(&keys[i], relations[i].key);
    if (!holds[i]) {
      point_set_generator(&keys[i]);
    }
  }
  combine_each_vartime(sums, keys, relations, 4);
  for (int i = 0; i < 4; i++) {
    holds[i] = holds[i] && has_x_vartime(&sums[i], relations[i].commitment);
  }
}
#endif

const xl_group INSTANCE_GROUP = {
    .multiply_base = multiply_base,
    .multiply = multiply,
    .is_valid_key_vartime = is_valid_key_vartime,
    .prepare_key_vartime = prepare_key_vartime,
    .verify_vartime = verify_vartime,
#ifdef HAS_WIDE_LANES
    .verify_four_vartime = verify_four_vartime,
#endif
    .table_bytes = PREPARED_KEY_BYTES,
    .stack_bytes = 6144 + 80 * sizeof(point),
};
