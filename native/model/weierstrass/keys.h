// Public keys of a Weierstrass curve of prime order, in the forms of SEC 1.
#pragma once

#include "model/sec1/encoding.h"
#include "model/weierstrass/minus_three.h"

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

// The x of a valid key, which takes no square root.
static bool decode_x_vartime(fe *x, xl_bytes encoded, bool allows_bare_x) {
  sec1_key key;
  if (!sec1_parse(&key, encoded, FE_BYTES, allows_bare_x) || !fe_from_int(x, &key.x)) {
    return false;
  }
  if (key.has_y) {
    point unused;
    return point_of_key_vartime(&unused, &key);
  }
  fe y_squared;
  cubic_value(&y_squared, x);
  return fe_is_square_vartime(&y_squared);
}

static bool is_valid_key_vartime(xl_bytes key) {
  fe unused;
  return decode_x_vartime(&unused, key, false);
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
