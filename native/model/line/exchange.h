// Key generation and key exchange on a line.
#pragma once

#include "model/group.h"
#include "model/line/ladder.h"
#include "model/multiply/comb.h"

// RFC 7748 takes every string, ignoring bit 255. Other curves take only reduced values.
static bool decode_key(fe *x, xl_bytes key) {
  if (key.length != FE_BYTES) {
    *x = FE_ZERO;
    return false;
  }
  return fe_decode(x, key.data) || IS_RFC_CURVE;
}

static void encode_ratios(xl_encoded *encoded, const ratio *values, size_t count) {
  fe inverses[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    inverses[i] = values[i].den;
  }
  fe_invert_each(inverses, count);
  for (size_t i = 0; i < count; i++) {
    fe_times(&inverses[i], &inverses[i], &values[i].num);
    fe_encode(encoded[i].bytes, &inverses[i]);
  }
}

static void multiply_base(xl_encoded *encoded, const xl_int *scalars, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    point multiple;
    multiply_generator(&multiple, &scalars[i]);
    x_from_edwards(&results[i], &multiple);
    line_from_cubic(&results[i]);
  }
  encode_ratios(encoded, results, count);
}

static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  fe x[XL_GROUP_BATCH];
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    accepted[i] = decode_key(&x[i], keys[i]) ? XL_TRUE : XL_FALSE;
  }
  size_t done = 0;
  for (; XL_VECTOR_BYTES >= 32 && done + 4 <= count; done += 4) {
    four_ladders(&results[done], &x[done], &scalars[done], LADDER_BITS);
  }
  for (; done < count; done++) {
    ladder(&results[done], &x[done], &scalars[done], LADDER_BITS, NULL);
  }
  for (size_t i = 0; i < count; i++) {
    accepted[i] &= ~line_is_identity(&results[i]);
  }
  encode_ratios(shared, results, count);
}

// r = [factor]P for the point with this wire form. False if it is malformed or r is the identity.
static bool decode_cleared_vartime(ratio *r, xl_bytes encoded, uint32_t factor) {
  fe x;
  if (!decode_key(&x, encoded)) {
    return false;
  }
  ladder(r, &x, &(xl_int){{factor}}, 32 - (unsigned)__builtin_clz(factor), NULL);
  return !line_is_identity(r);
}

static bool is_valid_key_vartime(xl_bytes key) {
  ratio unused;
  return decode_cleared_vartime(&unused, key, CLEAR);
}
