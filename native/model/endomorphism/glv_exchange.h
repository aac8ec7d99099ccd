// Key exchange by the four-dimensional GLV method (Longa and Sica, 2012) on full points.
#pragma once

#include "model/line/keys.h"

// The cubic's x of [k]P or [KEY_FACTOR k]P, for k < n, in time that depends on the key alone. False
// where lift_key_vartime is. The instance first includes glv_edwards.h or glv_jacobian.h.
XL_OUTLINE bool glv_multiply(ratio *r, xl_bytes key, const xl_int *k, bool keeps_key_factor);

// A scalar is CLEAR times a number in (0, n), and the key takes that factor. So the endomorphisms
// see a point of order n, and no result is the identity.
static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    line_identity(&results[i]);
    accepted[i] = glv_multiply(&results[i], keys[i], &scalars[i], false) ? XL_TRUE : XL_FALSE;
    line_from_cubic(&results[i]);
  }
  encode_ratios(shared, results, count);
}

XL_INLINE bool multiply_key_vartime(ratio *r, xl_bytes key, const xl_int *k) {
  return glv_multiply(r, key, k, true);
}
