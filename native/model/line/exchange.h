// Key exchange by the ladder.
#pragma once

#include "model/line/keys.h"

static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  fe x[XL_GROUP_BATCH];
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    accepted[i] = decode_key(&x[i], keys[i]) ? XL_TRUE : XL_FALSE;
  }
  size_t done = 0;
  for (; BUNDLE_WIDTH > 1 && done + BUNDLE_WIDTH <= count; done += BUNDLE_WIDTH) {
    bundled_ladders(&results[done], &x[done], &scalars[done], LADDER_BITS);
  }
  for (; done < count; done++) {
    ladder(&results[done], &x[done], &scalars[done], LADDER_BITS, nullptr);
  }
  for (size_t i = 0; i < count; i++) {
    accepted[i] &= ~line_is_identity(&results[i]);
  }
  encode_ratios(shared, results, count);
}

// The ladder is faster than a root and a w-NAF.
static_assert(ACCEPTS_TWIST, "CLEAR must also kill the twist's points of small order");

// The most bits in KEY_FACTOR times a scalar below n.
enum { KEY_LADDER_BITS = ORDER_BITS + 32 - __builtin_clz(KEY_FACTOR - 1) };

// Takes the ladder's result to what multiply_key_vartime gives.
XL_LOCAL bool finish_key_vartime(ratio *r, xl_bytes key) {
  if (line_is_identity(r)) {
    ratio cleared;
    ratio y;
    *r = (ratio){FE_ONE, FE_ZERO};
    return lift_key_vartime(&cleared, &y, key);
  }
  line_to_cubic(r);
  return true;
}

XL_INLINE bool multiply_key_vartime(ratio *r, xl_bytes key, const xl_int *k) {
  fe x;
  if (!decode_key(&x, key)) {
    return false;
  }
  xl_int scalar;
  xl_int_scale(&scalar, k, KEY_FACTOR);
  ladder(r, &x, &scalar, KEY_LADDER_BITS, nullptr);
  return finish_key_vartime(r, key);
}

#ifdef HAS_BUNDLES
#define MULTIPLIES_FOUR_KEYS

// multiply_key_vartime on the keys of four relations, with a verdict for each.
XL_INLINE void multiply_four_keys_vartime(ratio r[4], bool is_valid[4],
                                          const xl_relation relations[4]) {
  fe x[4];
  xl_int scalars[4];
  for (int i = 0; i < 4; i++) {
    is_valid[i] = decode_key(&x[i], relations[i].key);
    xl_int_scale(&scalars[i], &relations[i].key_scalar, KEY_FACTOR);
  }
  bundled_ladders(r, x, scalars, KEY_LADDER_BITS);
  for (int i = 0; i < 4; i++) {
    is_valid[i] = is_valid[i] && finish_key_vartime(&r[i], relations[i].key);
  }
}
#endif
