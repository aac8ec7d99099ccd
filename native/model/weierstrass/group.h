// The group of a Weierstrass curve of prime order.
#pragma once

#include "model/multiply/double.h"
#include "model/sec1/encoding.h"

static bool point_of_key_vartime(point *r, const sec1_key *key) {
  if (!fe_from_int(&r->x, &key->x)) {
    return false;
  }
  fe expected;
  cubic_value(&expected, &r->x);
  r->z = FE_ONE;
  if (key->has_y) {
    fe square;
    xl_mask is_reduced = fe_from_int(&r->y, &key->y);
    fe_times(&square, &r->y, &r->y);
    return is_reduced && fe_equals(&square, &expected);
  }
  xl_mask is_on_curve = fe_sqrt_ratio(&r->y, &expected, &FE_ONE);
  fe_negate_if(&r->y, fe_is_odd(&r->y) ^ xl_mask_from_bit(key->is_odd));
  return is_on_curve;
}

static bool decode_key_vartime(point *r, xl_bytes encoded) {
  sec1_key key;
  return sec1_parse(&key, encoded, FE_BYTES, false) && point_of_key_vartime(r, &key);
}

// The odd entries of a peer's point or of its negative, which gives the same shared x.
static bool decode_peer_vartime(entry table[WINDOW_ENTRIES], xl_bytes encoded) {
  sec1_key key;
  point peer;
  if (!sec1_parse(&key, encoded, FE_BYTES, true)) {
    return false;
  }
  if (!key.has_y) {
    return fe_from_int(&peer.x, &key.x) && odd_entries_above(table, &peer.x, WINDOW_ENTRIES);
  }
  if (!point_of_key_vartime(&peer, &key)) {
    return false;
  }
  odd_entries(table, &peer, WINDOW_ENTRIES);
  return true;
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

// The order is prime and a scalar is below it, so no result is the identity.
static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  point points[XL_GROUP_BATCH];
  // GCC cannot tell that the count is never 0.
  point_set_identity(points);
  for (size_t i = 0; i < count; i++) {
    entry table[WINDOW_ENTRIES];
    accepted[i] = decode_peer_vartime(table, keys[i]) ? XL_TRUE : XL_FALSE;
    if (accepted[i]) {
      window_multiply(&points[i], table, &scalars[i], nullptr);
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
  return decode_key_vartime(&unused, key);
}

static void x_denominator(fe *r, const point *p) { fe_times(r, &p->z, &p->z); }

static void combine_vartime(point *r, const xl_int *a, const point *key, const xl_int *b) {
  double_multiply_vartime(r, a, key, b, nullptr);
}

#include "model/sec1/group.h"
