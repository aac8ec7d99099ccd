// Public keys on a line: making, reading and checking them. The instance first includes the line,
// its ladder, and its map to the points that fixed-base and verification work is done on.
#pragma once

#include "model/group.h"
#include "model/multiply/generator.h"

// RFC 7748 takes every string, ignoring bit 255. Other curves take only reduced values.
static bool decode_key(fe *x, xl_bytes key) {
  if (key.length != FE_BYTES) {
    *x = FE_ZERO;
    return false;
  }
  return fe_decode(x, key.data) || IS_RFC_CURVE;
}

static void encode_ratios(xl_encoded *encoded, const ratio *values, size_t count) {
  fe quotients[XL_GROUP_BATCH];
  divide_each(quotients, values, count);
  for (size_t i = 0; i < count; i++) {
    fe_encode(encoded[i].bytes, &quotients[i]);
  }
}

static void multiply_base(xl_encoded *encoded, const xl_int *scalars, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    point multiple;
    multiply_generator(&multiple, &scalars[i]);
    x_from_point(&results[i], &multiple);
    line_from_cubic(&results[i]);
  }
  encode_ratios(encoded, results, count);
}

// r = [factor]P for the point with this wire form. False if it is malformed or r is the identity.
static bool decode_cleared_vartime(ratio *r, xl_bytes encoded, uint32_t factor) {
  fe x;
  if (!decode_key(&x, encoded)) {
    return false;
  }
  ladder(r, &x, &(xl_int){{factor}}, 32 - (unsigned)__builtin_clz(factor), nullptr);
  return !line_is_identity(r);
}

// The cubic's point above [CLEAR]P, which has order n. It refuses the twist, and also y = 0, which
// lies on both curves: a twist point of order 4 may still be there after CLEAR.
XL_LOCAL bool lift_key_vartime(ratio *x, ratio *y, xl_bytes key) {
  if (!decode_cleared_vartime(x, key, CLEAR)) {
    return false;
  }
  line_to_cubic(x);
  return cubic_lift(y, x) && !fe_is_zero(&y->num);
}

// A key that is lifted, and then comes back to the line, has been multiplied by this.
enum { KEY_FACTOR = CLEAR * ROUND_TRIP };

// The cubic's x of [KEY_FACTOR k]P, for k < n. False where lift_key_vartime is, but a key on the
// twist may pass if its multiple has odd order above 1. It comes with the curve's key exchange,
// since the same methods speed up both.
XL_INLINE bool multiply_key_vartime(ratio *r, xl_bytes key, const xl_int *k);

static bool is_valid_key_vartime(xl_bytes key) {
  ratio x;
  ratio y;
  return ACCEPTS_TWIST ? decode_cleared_vartime(&x, key, CLEAR) : lift_key_vartime(&x, &y, key);
}
