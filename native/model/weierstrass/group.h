// The group of a prime-order SEC 1 curve. A relation holds when the x of
// [base_scalar]G + [key_scalar]Q is the commitment r, modulo n.
#pragma once

#include "model/multiply/double.h"
#include "model/sec1.h"

static bool decode_point_vartime(point *r, xl_bytes encoded, bool takes_bare_x) {
  sec1_key key;
  if (!sec1_parse(&key, encoded, FE_BYTES, takes_bare_x) || !fe_from_int(&r->x, &key.x)) {
    return false;
  }
  fe expected;
  cubic_value(&expected, &r->x);
  r->z = FE_ONE;
  if (key.has_y) {
    fe square;
    xl_mask is_reduced = fe_from_int(&r->y, &key.y);
    fe_times(&square, &r->y, &r->y);
    return is_reduced && fe_equals(&square, &expected);
  }
  xl_mask is_on_curve = fe_sqrt_ratio(&r->y, &expected, &FE_ONE);
  fe_negate_if(&r->y, fe_is_odd(&r->y) ^ xl_mask_from_bit(key.is_odd));
  return is_on_curve;
}

static void encode_points(xl_encoded *encoded, const point *points, size_t count) {
  entry affine[XL_GROUP_BATCH];
  entries_from_points(affine, points, count);
  for (size_t i = 0; i < count; i++) {
    xl_int x;
    xl_int y;
    fp_to_int(&x, &affine[i].x);
    fp_to_int(&y, &affine[i].y);
    sec1_write(&encoded[i], &x, &y, y.word[0], FE_BYTES);
  }
}

static void multiply_base(xl_encoded *encoded, const xl_int *scalars, size_t count) {
  point points[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    multiply_generator(&points[i], &scalars[i]);
  }
  encode_points(encoded, points, count);
}

// The order is prime and a scalar is below it, so no result is the identity.
static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  point points[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    point peer;
    accepted[i] = decode_point_vartime(&peer, keys[i], true) ? XL_TRUE : XL_FALSE;
    if (accepted[i]) {
      window_multiply(&points[i], &peer, &scalars[i], NULL);
    } else {
      point_set_identity(&points[i]);
    }
  }
  encode_points(shared, points, count);
  for (size_t i = 0; i < count; i++) {
    memmove(shared[i].bytes, shared[i].bytes + 1, FE_BYTES);
  }
}

static bool is_valid_key_vartime(xl_bytes key) {
  point unused;
  return decode_point_vartime(&unused, key, false);
}

static bool prepare_key_vartime(void *table, xl_bytes encoded, bool is_lenient) {
  (void)is_lenient;
  point key;
  if (!decode_point_vartime(&key, encoded, false)) {
    return false;
  }
  prepare_point_vartime(table, &key);
  return true;
}

// Tries x = r, r + n, ... below p against X / Z^2, which saves the inversion.
static bool has_x_vartime(const point *p, const uint8_t *commitment) {
  fe z_squared;
  fe x;
  xl_int candidate;
  fe_times(&z_squared, &p->z, &p->z);
  xl_int_from_be(&candidate, commitment, (ORDER_BITS + 7) / 8);
  for (; fe_from_int(&x, &candidate); xl_int_add(&candidate, &candidate, &ORDER.value)) {
    fe_times(&x, &x, &z_squared);
    if (fe_equals(&x, &p->x)) {
      return !fe_is_zero(&p->z);
    }
  }
  return false;
}

static bool verify_vartime(const xl_relation *relation, const void *table, bool is_lenient) {
  (void)is_lenient;
  point key;
  point sum;
  if (table != NULL) {
    double_multiply_prepared_vartime(&sum, &relation->base_scalar, table, &relation->key_scalar);
  } else if (decode_point_vartime(&key, relation->key, false)) {
    double_multiply_vartime(&sum, &relation->base_scalar, &key, &relation->key_scalar, NULL);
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
