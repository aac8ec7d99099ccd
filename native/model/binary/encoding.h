// SEC 1 keys on a binary curve. The compressed form's tag holds the low bit of y / x.
#pragma once

#include "field/binary/half_trace.h"
#include "model/binary/lambda.h"
#include "model/sec1/encoding.h"

static const fe CURVE_B = BINARY_B;

// A key that is known to have order n. Key exchange needs only its x.
typedef struct {
  fe x;
  bool has_y;
  fe y;
  // Without y: s^2 + s for s = y / x, and the low bit of s.
  fe quadratic;
  bool is_odd;
} checked_key;

static bool check_key_vartime(checked_key *r, xl_bytes encoded, bool takes_bare_x) {
  sec1_key key;
  // With cofactor 2 the subgroup is the doubles, which are the points with Tr(x) = Tr(1) = 1.
  if (!sec1_parse(&key, encoded, FE_BYTES, takes_bare_x) || !fe_from_int(&r->x, &key.x) ||
      fe_trace(&r->x) == 0) {
    return false;
  }
  r->has_y = key.has_y;
  r->is_odd = key.is_odd;
  fe x_squared;
  fe cubic;
  fe_sqr_times(&x_squared, &r->x, 1);
  fe_times(&cubic, &x_squared, &r->x);
  fe_add(&cubic, &cubic, &x_squared);
  fe_add(&cubic, &cubic, &CURVE_B);
  if (key.has_y) {
    const xl_mask is_reduced = fe_from_int(&r->y, &key.y);
    fe left;
    fe_add(&left, &r->y, &r->x);
    fe_times(&left, &left, &r->y);
    return is_reduced && fe_equals(&left, &cubic);
  }
  // If the trace is 1 there is no solution, and x belongs to the twist, whose order is composite.
  fe_invert(&x_squared, &x_squared);
  fe_times(&r->quadratic, &cubic, &x_squared);
  return fe_trace(&r->quadratic) == 0;
}

static bool decode_point_vartime(entry *r, xl_bytes encoded) {
  checked_key key;
  if (!check_key_vartime(&key, encoded, false)) {
    return false;
  }
  fe y_over_x;
  if (key.has_y) {
    fe_invert(&y_over_x, &key.x);
    fe_times(&y_over_x, &y_over_x, &key.y);
  } else {
    fe_half_trace_vartime(&y_over_x, &key.quadratic);
    fe_canonical(&y_over_x, &y_over_x);
    fe_add_bit(&y_over_x, y_over_x.block[0][0] ^ key.is_odd);
  }
  r->x = key.x;
  fe_add(&r->lambda, &y_over_x, &key.x);
  return true;
}

static void encode_points(xl_encoded *encoded, const point *points, size_t count) {
  entry affine[XL_GROUP_BATCH];
  entries_from_points(affine, points, count);
  for (size_t i = 0; i < count; i++) {
    xl_int x;
    xl_int y;
    xl_int y_over_x;
    fe value;
    fe_add(&value, &affine[i].lambda, &affine[i].x);
    fe_to_int(&y_over_x, &value);
    fe_times(&value, &value, &affine[i].x);
    fe_to_int(&y, &value);
    fe_to_int(&x, &affine[i].x);
    sec1_write(&encoded[i], &x, &y, y_over_x.word[0], FE_BYTES);
  }
}
