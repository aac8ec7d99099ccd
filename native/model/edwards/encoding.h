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
    fe_to_int(&value, &y);
    xl_int_set_bits(&value, SIGN_BIT, fe_is_odd(&x) & 1);
    xl_int_to_le(encoded[i].bytes, POINT_BYTES, &value);
  }
}

// Splits an encoding of POINT_BYTES into y and the parity of x. Returns whether y was below p.
XL_LOCAL xl_mask read_point(fe *y, xl_mask *is_odd, const uint8_t *bytes) {
  xl_int value;
  xl_int_from_le(&value, bytes, POINT_BYTES);
  *is_odd = xl_mask_from_bit(xl_int_bit(&value, SIGN_BIT));
  xl_int_truncate(&value, SIGN_BIT);
  return fe_from_int(y, &value);
}

// x^2 = (y^2 - 1) / (d y^2 + 1), at magnitude 2.
XL_OUTLINE void x_squared_from(fe *num, fe *den, const ratio *y_squared) {
  fe_times(den, &y_squared->num, &CURVE_D);
  fe_add(den, den, &y_squared->den);
  fe_sub(num, &y_squared->num, &y_squared->den);
}

// Decodes one point or two. The lenient rules of ZIP 215 also take y >= p, and a sign bit on x = 0.
XL_OUTLINE bool decode_points_vartime(point *r, const xl_bytes *encoded, size_t count,
                                      bool is_lenient) {
  fe y[2];
  fe nums[2];
  fe dens[2];
  xl_mask is_odd[2];
  xl_mask is_canonical = XL_TRUE;
  for (size_t i = 0; i < count; i++) {
    if (encoded[i].length != POINT_BYTES) {
      return false;
    }
    is_canonical &= read_point(&y[i], &is_odd[i], encoded[i].data);
    ratio y_squared = {.den = FE_ONE};
    fe_times(&y_squared.num, &y[i], &y[i]);
    x_squared_from(&nums[i], &dens[i], &y_squared);
  }
  fe x[2];
  if (!(count == 2 ? fe_sqrt_ratio_pair(x, nums, dens) : fe_sqrt_ratio(x, nums, dens))) {
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    is_canonical &= ~(is_odd[i] & fe_is_zero(&x[i]));
    fe_negate_if(&x[i], is_odd[i] ^ fe_is_odd(&x[i]));
    point_from_ratios(&r[i], &(ratio){x[i], FE_ONE}, &(ratio){y[i], FE_ONE});
  }
  return is_lenient || is_canonical;
}
