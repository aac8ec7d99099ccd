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
    xl_int value;
    xl_int_from_le(&value, encoded[i].data, POINT_BYTES);
    is_odd[i] = xl_mask_from_bit(xl_int_bit(&value, SIGN_BIT));
    xl_int_truncate(&value, SIGN_BIT);
    is_canonical &= fe_from_int(&y[i], &value);
    // x^2 = (y^2 - 1) / (d y^2 + 1)
    fe_times(&nums[i], &y[i], &y[i]);
    fe_times(&dens[i], &nums[i], &CURVE_D);
    fe_sub(&nums[i], &nums[i], &FE_ONE);
    fe_add(&dens[i], &dens[i], &FE_ONE);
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
