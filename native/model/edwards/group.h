// The group of an EdDSA curve. A relation holds when [h * base_scalar]G - [key_scalar][h]A = [h]R.
// Foreign points are multiplied by the cofactor h before any addition, so all have odd order.
#pragma once

#include "model/edwards/encoding.h"
#include "model/edwards/key_check.h"
#include "model/multiply/double.h"
#include "model/multiply/public_keys.h"
#include "model/multiply/relation.h"

enum { KEY, COMMITMENT };

// Sets each point to -[h]P. Either encoding may be nullptr. A strict key must not have small order.
static bool decode_cleared_vartime(point r[2], const xl_bytes *key, const uint8_t *commitment,
                                   bool is_lenient) {
  const xl_bytes encoded[2] = {key != nullptr ? *key : (xl_bytes){}, {commitment, POINT_BYTES}};
  const size_t first = key != nullptr ? KEY : COMMITMENT;
  const size_t last = commitment != nullptr ? COMMITMENT : KEY;
  if (!decode_points_vartime(&r[first], &encoded[first], last - first + 1, is_lenient)) {
    return false;
  }
  for (size_t i = first; i <= last; i++) {
    point_double(&r[i], COFACTOR_DOUBLINGS);
    point_negate_if(&r[i], XL_TRUE);
  }
  return key == nullptr || is_lenient || !point_is_identity_vartime(&r[KEY]);
}

static void times_cofactor(xl_int *r, const xl_int *k) {
  static const xl_int COFACTOR = {{1 << COFACTOR_DOUBLINGS}};
  xl_mod_mul(r, &COFACTOR, k, &ORDER);
}

static bool prepare_key_vartime(void *table, xl_bytes key, bool is_lenient) {
  point points[2];
  if (!decode_cleared_vartime(points, &key, nullptr, is_lenient)) {
    return false;
  }
  prepare_point_vartime(table, &points[KEY]);
  return true;
}

static bool verify_vartime(const xl_relation *relation, const void *table, bool is_lenient) {
  point points[2];
  if (!decode_cleared_vartime(points, table == nullptr ? &relation->key : nullptr,
                              relation->commitment, is_lenient)) {
    return false;
  }
  xl_int base_scalar;
  point sum;
  times_cofactor(&base_scalar, &relation->base_scalar);
  if (table != nullptr) {
    addend commitment;
    double_multiply_prepared_vartime(&sum, &base_scalar, table, &relation->key_scalar);
    addend_from_point(&commitment, &points[COMMITMENT]);
    point_add(&sum, &commitment);
  } else {
    scaled_sum_vartime(&sum, &base_scalar, &points[KEY], &relation->key_scalar,
                       &points[COMMITMENT]);
  }
  return point_is_identity_vartime(&sum);
}

static bool verify_all_vartime(bool *holds, const xl_relation *relations, const xl_int *weights,
                               size_t count, bool is_lenient) {
  term terms[2 * XL_VERIFY_BATCH];
  size_t used = 0;
  xl_int base_scalar = {};
  for (size_t i = 0; i < count; i++) {
    point points[2];
    holds[i] = holds[i] && decode_cleared_vartime(points, &relations[i].key,
                                                  relations[i].commitment, is_lenient);
    if (holds[i]) {
      xl_int weighted;
      xl_mod_mul(&weighted, &weights[i], &relations[i].base_scalar, &ORDER);
      xl_mod_add(&base_scalar, &base_scalar, &weighted, &ORDER);
      xl_mod_mul(&weighted, &weights[i], &relations[i].key_scalar, &ORDER);
      term_init_vartime(&terms[used++], &points[KEY], &weighted, nullptr);
      term_init_vartime(&terms[used++], &points[COMMITMENT], &weights[i], nullptr);
    }
  }
  fixed_term generator;
  times_cofactor(&base_scalar, &base_scalar);
  generator_term_init_vartime(&generator, &base_scalar);
  point sum;
  interleave_vartime(&sum, &generator, 1, terms, used, nullptr);
  return point_is_identity_vartime(&sum);
}

// u = (1 + y) / (1 - y), the map of RFC 7748, section 4.1.
XL_LOCAL bool to_montgomery_vartime(xl_encoded *encoded, xl_bytes key) {
  if (!is_valid_key_vartime(key)) {
    return false;
  }
  fe y;
  ratio u;
  fe_decode(&y, key.data);
  fe_add(&u.num, &FE_ONE, &y);
  fe_sub(&u.den, &FE_ONE, &y);
  fe_invert(&u.den, &u.den);
  fe_times(&y, &u.num, &u.den);
  fe_encode(encoded->bytes, &y);
  return true;
}

const xl_group INSTANCE_GROUP = {
    .multiply_base = multiply_base,
    .is_valid_key_vartime = is_valid_key_vartime,
    .prepare_key_vartime = prepare_key_vartime,
    .verify_vartime = verify_vartime,
    .verify_all_vartime = verify_all_vartime,
#if IS_RFC_CURVE
    .to_montgomery_vartime = to_montgomery_vartime,
#endif
    .table_bytes = PREPARED_KEY_BYTES,
    .stack_bytes = 4096 + 48 * sizeof(point),
};
