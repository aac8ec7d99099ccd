// The lab's entry for a prime-order Weierstrass curve.
#pragma once

#include "model/weierstrass/group.h"

static bool lab_decode(point *r, xl_bytes encoded) {
  point_set_generator(r);
  return encoded.length == 0 || decode_key_vartime(r, encoded);
}

static xl_mask lab_is_encodable(const point *a) { return ~fe_is_zero(&a->z); }

#include "lab/full_point.h"

const xl_lab INSTANCE_LAB = {
    .methods = METHODS,
    .method_count = XL_COUNT(METHODS),
    .has_order_n_vartime = is_valid_key_vartime,
};
