// The lab's entry for an Edwards curve.
#pragma once

#include "model/edwards/group.h"

static bool lab_decode(point *r, xl_bytes encoded) {
  point_set_generator(r);
  return encoded.length == 0 || decode_points_vartime(r, &encoded, 1, false);
}

// The identity is an ordinary point here.
static xl_mask lab_is_encodable([[maybe_unused]] const point *a) { return XL_TRUE; }

#include "lab/full_point.h"

// An addition that fails on a point of even order leaves zeros, which are not the identity.
static bool has_order_n_vartime(xl_bytes encoded) {
  point p;
  point multiple;
  if (!decode_points_vartime(&p, &encoded, 1, false) || point_is_identity_vartime(&p)) {
    return false;
  }
  term only;
  term_init_vartime(&only, &p, &ORDER.value, nullptr);
  interleave_vartime(&multiple, nullptr, 0, &only, 1, nullptr);
  return point_is_identity_vartime(&multiple);
}

const xl_lab INSTANCE_LAB = {
    .methods = METHODS,
    .method_count = XL_COUNT(METHODS),
    .has_order_n_vartime = has_order_n_vartime,
};
