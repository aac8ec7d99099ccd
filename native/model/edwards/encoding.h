// Points as RFC 8032 writes them: y, little-endian, with the parity of x in the top bit.
#pragma once

#include "model/edwards/law.h"
#include "model/group.h"

enum { POINT_BYTES = FP_BITS / 8 + 1, SIGN_BIT = 8 * POINT_BYTES - 1 };

static const fe CURVE_D = EDWARDS_D;

XL_LOCAL void encode_points(xl_encoded *encoded, const point *points, size_t count) {
  fe unpacked[XL_GROUP_BATCH][4];
  fe inverses[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    fe4_unpack(unpacked[i], &points[i].lanes);
    inverses[i] = unpacked[i][LANE_Z];
  }
  fe_invert_each(inverses, count);
  for (size_t i = 0; i < count; i++) {
    fe x;
    fe y;
    xl_int value;
    fe_times(&x, &unpacked[i][LANE_X], &inverses[i]);
    fe_times(&y, &unpacked[i][LANE_Y], &inverses[i]);
    fp_to_int(&value, &y);
    xl_int_set_bits(&value, SIGN_BIT, fe_is_odd(&x) & 1);
    xl_int_to_le(encoded[i].bytes, POINT_BYTES, &value);
  }
}

// The lenient rules of ZIP 215 also take y >= p, and a sign bit on x = 0.
XL_OUTLINE bool decode_point_vartime(point *r, xl_bytes encoded, bool is_lenient) {
  if (encoded.length != POINT_BYTES) {
    return false;
  }
  xl_int value;
  xl_int_from_le(&value, encoded.data, POINT_BYTES);
  xl_mask is_odd = xl_mask_from_bit(xl_int_bit(&value, SIGN_BIT));
  xl_int_truncate(&value, SIGN_BIT);
  fe c[4];
  xl_mask is_canonical = fe_from_int(&c[LANE_Y], &value);

  // x^2 = (y^2 - 1) / (d y^2 + 1)
  ratio square;
  fe_times(&square.num, &c[LANE_Y], &c[LANE_Y]);
  fe_times(&square.den, &square.num, &CURVE_D);
  fe_sub(&square.num, &square.num, &FE_ONE);
  fe_add(&square.den, &square.den, &FE_ONE);
  if (!fe_sqrt_ratio(&c[LANE_X], &square.num, &square.den)) {
    return false;
  }
  is_canonical &= ~(is_odd & fe_is_zero(&c[LANE_X]));
  fe_negate_if(&c[LANE_X], is_odd ^ fe_is_odd(&c[LANE_X]));
  c[LANE_Z] = FE_ONE;
  fe_times(&c[LANE_T], &c[LANE_X], &c[LANE_Y]);
  fe4_pack(&r->lanes, c);
  return is_lenient || is_canonical;
}
