// Public keys of a Weierstrass curve of prime order, in the forms of SEC 1.
#pragma once

#include "model/sec1/encoding.h"
#include "model/weierstrass/minus_three.h"

// Reads a key's x and the cubic's value there. False if x is not reduced, or a given y is wrong.
static bool read_key_vartime(point *r, fe *y_squared, const sec1_key *key) {
  if (!fe_from_int(&r->x, &key->x)) {
    return false;
  }
  cubic_value(y_squared, &r->x);
  r->z = FE_ONE;
  if (!key->has_y) {
    return true;
  }
  fe square;
  xl_mask is_reduced = fe_from_int(&r->y, &key->y);
  fe_times(&square, &r->y, &r->y);
  return is_reduced && fe_equals(&square, y_squared);
}

static bool decode_key_vartime(point *r, xl_bytes encoded) {
  sec1_key key;
  fe y_squared;
  if (!sec1_parse(&key, encoded, FE_BYTES, false) || !read_key_vartime(r, &y_squared, &key)) {
    return false;
  }
  if (key.has_y) {
    return true;
  }
  xl_mask is_on_curve = fe_sqrt_ratio(&r->y, &y_squared, &FE_ONE);
  fe_negate_if(&r->y, fe_is_odd(&r->y) ^ xl_mask_from_bit(key.is_odd));
  return is_on_curve;
}

// The x and y^2 of a valid key, which take no square root.
static bool decode_x_vartime(unsigned_point *r, xl_bytes encoded, bool allows_bare_x) {
  sec1_key key;
  point p;
  if (!sec1_parse(&key, encoded, FE_BYTES, allows_bare_x) ||
      !read_key_vartime(&p, &r->y_squared, &key)) {
    return false;
  }
  r->x = p.x;
  return key.has_y || fe_is_square_vartime(&r->y_squared);
}

static bool is_valid_key_vartime(xl_bytes key) {
  unsigned_point unused;
  return decode_x_vartime(&unused, key, false);
}

static void encode_points(xl_encoded *encoded, const point *points, size_t count) {
  entry affine[XL_GROUP_BATCH];
  entries_from_points(affine, points, count);
  for (size_t i = 0; i < count; i++) {
    xl_int x;
    xl_int y;
    fe_to_int(&x, &affine[i].x);
    fe_to_int(&y, &affine[i].y);
    sec1_write(&encoded[i], &x, &y, y.word[0], FE_BYTES);
  }
}
