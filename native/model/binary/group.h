// The group of a binary curve. A relation holds when the x of [base_scalar]G + [key_scalar]Q, read
// as an integer, is the commitment r modulo n.
#pragma once

#include "model/binary/encoding.h"
#include "model/binary/halving.h"
#include "model/binary/ladder.h"
#include "model/multiply/double.h"

static void multiply_base(xl_encoded *encoded, const xl_int *scalars, size_t count) {
  point points[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    multiply_generator(&points[i], &scalars[i]);
  }
  encode_points(encoded, points, count);
}

// A key has order n and a scalar is below it, so no result is the identity. A scalar never meets
// a key that is refused.
static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  fe numerators[XL_GROUP_BATCH];
  fe denominators[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    checked_key peer;
    ladder_pair pair = {0};
    accepted[i] = check_key_vartime(&peer, keys[i], true) ? XL_TRUE : XL_FALSE;
    if (accepted[i]) {
      ladder(&pair, &peer.x, &scalars[i], NULL);
    }
    numerators[i] = pair.low.num;
    denominators[i] = pair.low.den;
  }
  fe_invert_each(denominators, count);
  for (size_t i = 0; i < count; i++) {
    xl_int x;
    fe_times(&numerators[i], &numerators[i], &denominators[i]);
    fe_to_int(&x, &numerators[i]);
    xl_int_to_be(shared[i].bytes, FE_BYTES, &x);
  }
}

static bool is_valid_key_vartime(xl_bytes key) {
  checked_key unused;
  return check_key_vartime(&unused, key, false);
}

static bool prepare_key_vartime(void *table, xl_bytes encoded, bool is_lenient) {
  (void)is_lenient;
  entry affine;
  point key;
  if (!decode_point_vartime(&affine, encoded)) {
    return false;
  }
  point_from_entry(&key, &affine);
  prepare_point_vartime(table, &key);
  return true;
}

// Tries x = r, r + n, ... below 2^m against X / Z, which saves the inversion.
static bool has_x_vartime(const point *p, const uint8_t *commitment) {
  fe x;
  xl_int candidate;
  xl_int_from_be(&candidate, commitment, (ORDER_BITS + 7) / 8);
  for (; fe_from_int(&x, &candidate); xl_int_add(&candidate, &candidate, &ORDER.value)) {
    fe_times(&x, &x, &p->z);
    if (fe_equals(&x, &p->x)) {
      return !fe_is_zero(&p->z);
    }
  }
  return false;
}

// [a]G + [b]key. A halving saves three products on a doubling, but waits for a table and a square
// root. That pays only where products are slow.
static void combine_vartime(point *r, const xl_int *a, const entry *key, const xl_int *b) {
  point key_part;
#if HAS_CARRYLESS_MULTIPLIER
  point_from_entry(&key_part, key);
  double_multiply_vartime(r, a, &key_part, b, NULL);
#else
  halve_and_add_vartime(&key_part, key, b, NULL);
  multiply_generator_vartime(r, a);
  point_add_vartime(r, &key_part, false);
#endif
}

static bool verify_vartime(const xl_relation *relation, const void *table, bool is_lenient) {
  (void)is_lenient;
  entry key;
  point sum;
  if (table != NULL) {
    double_multiply_prepared_vartime(&sum, &relation->base_scalar, table, &relation->key_scalar);
  } else if (decode_point_vartime(&key, relation->key)) {
    combine_vartime(&sum, &relation->base_scalar, &key, &relation->key_scalar);
  } else {
    return false;
  }
  return has_x_vartime(&sum, relation->commitment);
}

const xl_group INSTANCE_GROUP = {
    .multiply_base = multiply_base,
    .multiply = multiply,
    .is_valid_key_vartime = is_valid_key_vartime,
    .prepare_key_vartime = prepare_key_vartime,
    .verify_vartime = verify_vartime,
    .table_bytes = PREPARED_KEY_BYTES,
    .stack_bytes = 6144 + 64 * sizeof(point),
};
