// qDSA's check, [h]R = +-[h s]G +- [c][h]Q, on the three x alone.
//
// Neither R nor Q needs a test against the twist. [h s]G is on the curve, and a term on the twist
// has odd order above 1, so no sum with such a term can cancel it.
#pragma once

#include "model/line/keys.h"

static bool prepare_key_vartime(void *table, xl_bytes encoded, [[maybe_unused]] bool is_lenient) {
  ratio x;
  ratio y;
  if (!lift_key_vartime(&x, &y, encoded)) {
    return false;
  }
  point key;
  point_from_cubic(&key, &x, &y);
  prepare_point_vartime(table, &key);
  return true;
}

// Whether +-P1 +- P2 +- P3 = 0 for some signs, given no x of (0 : 0). A line meets y^2 = f(x) in
// three such points, so this holds when f(x) - (x - x1)(x - x2)(x - x3) is a square:
// (a4 - e2)^2 = 4 (a2 + e1)(a6 + e3), for the symmetric sums e of the three x.
static bool cancel_vartime(const ratio x[3]) {
  fe sums[4] = {x[0].den, x[0].num}; // over the denominator sums[0]
  fe t;
  for (int i = 1; i < 3; i++) {
    fe_times(&sums[i + 1], &sums[i], &x[i].num);
    for (int j = i; j > 0; j--) {
      fe_times(&sums[j], &sums[j], &x[i].den);
      fe_times(&t, &sums[j - 1], &x[i].num);
      fe_add(&sums[j], &sums[j], &t);
    }
    fe_times(&sums[0], &sums[0], &x[i].den);
  }
  fe_times(&t, &sums[0], &CUBIC_A2);
  fe_add(&sums[1], &t, &sums[1]);
  fe_times(&t, &sums[0], &CUBIC_A4);
  fe_sub(&sums[2], &t, &sums[2]);
  fe_times(&t, &sums[0], &CUBIC_A6);
  fe_add(&sums[3], &t, &sums[3]);

  fe_times(&t, &sums[1], &sums[3]);
  fe_add(&t, &t, &t);
  fe_add(&t, &t, &t);
  fe_times(&sums[2], &sums[2], &sums[2]);
  return fe_equals(&sums[2], &t) != 0;
}

// The cubic's x of the commitment's multiple.
static bool decode_commitment_vartime(ratio *r, const xl_relation *relation) {
  if (!decode_cleared_vartime(r, (xl_bytes){relation->commitment, FE_BYTES}, KEY_FACTOR)) {
    return false;
  }
  line_to_cubic(r);
  return true;
}

// The check, given the cubic's x of the multiples of the commitment and the key.
static bool relation_holds_vartime(const xl_relation *relation, const ratio *commitment,
                                   const ratio *key_multiple) {
  ratio x[3] = {*key_multiple, *commitment};
  static const xl_int FACTOR = {{KEY_FACTOR}};
  xl_int base_scalar;
  point part;
  xl_mod_mul(&base_scalar, &FACTOR, &relation->base_scalar, &ORDER);
  multiply_generator_vartime(&part, &base_scalar);
  x_from_point(&x[2], &part);
  return cancel_vartime(x);
}

static bool verify_vartime(const xl_relation *relation, const void *table,
                           [[maybe_unused]] bool is_lenient) {
  ratio commitment;
  if (!decode_commitment_vartime(&commitment, relation)) {
    return false;
  }
  ratio key_multiple;
  if (table != nullptr) {
    point part;
    multiply_prepared_vartime(&part, table, &relation->key_scalar);
    x_from_point(&key_multiple, &part);
  } else if (!multiply_key_vartime(&key_multiple, relation->key, &relation->key_scalar)) {
    return false;
  }
  return relation_holds_vartime(relation, &commitment, &key_multiple);
}

#ifdef MULTIPLIES_FOUR_KEYS
static void verify_four_vartime(bool holds[4], const xl_relation relations[4]) {
  ratio key_multiples[4];
  multiply_four_keys_vartime(key_multiples, holds, relations);
  for (int i = 0; i < 4; i++) {
    ratio commitment;
    holds[i] = holds[i] && decode_commitment_vartime(&commitment, &relations[i]) &&
               relation_holds_vartime(&relations[i], &commitment, &key_multiples[i]);
  }
}
#endif
