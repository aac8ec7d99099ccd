// The group of a binary curve.
#pragma once

#include "model/binary/encoding.h"
#include "model/binary/halving.h"
#include "model/binary/ladder.h"
#include "model/multiply/double.h"

// A key has order n and a scalar is below it, so no result is the identity. A scalar never meets
// a key that is refused.
static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    checked_key peer;
    ladder_pair pair = {};
    accepted[i] = check_key_vartime(&peer, keys[i], true) ? XL_TRUE : XL_FALSE;
    if (accepted[i]) {
      ladder(&pair, &peer.x, &scalars[i], nullptr);
    }
    results[i] = pair.low;
  }
  sec1_write_secrets(shared, results, count);
}

static bool is_valid_key_vartime(xl_bytes key) {
  checked_key unused;
  return check_key_vartime(&unused, key, false);
}

static bool decode_key_vartime(point *r, xl_bytes key) {
  entry affine;
  if (!decode_point_vartime(&affine, key)) {
    return false;
  }
  point_from_entry(r, &affine);
  return true;
}

static void x_denominator(fe *r, const point *p) { *r = p->z; }

// A halving saves three products on a doubling, but waits for a table and a square root. That pays
// only where products are slow.
static void combine_vartime(point *r, const point *key, const xl_relation *relation) {
  const xl_int *a = &relation->base_scalar;
  const xl_int *b = &relation->key_scalar;
#if HAS_CARRYLESS_MULTIPLIER
  double_multiply_vartime(r, a, key, b, nullptr);
#else
  halve_and_add_vartime(r, &(entry){key->x, key->lambda}, b, nullptr);
  add_generator_multiple_vartime(r, a);
#endif
}

#include "model/sec1/group.h"
