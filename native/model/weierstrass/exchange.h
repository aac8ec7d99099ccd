// Key exchange from the peer's x alone, with no square root and one inversion.
#pragma once

#include "model/weierstrass/keys.h"

// The x of [k]P, for 0 < k < n and either point P above x.
XL_OUTLINE void multiply_x(ratio *r, const fe *x, const fe *y_squared, const xl_int *k);

// The window takes fewer products, but seldom more than two at a time.
#if defined(HAS_WIDE_LANES) && !defined(NOLADDER)
#include "model/weierstrass/x_ladder.h"
#else
#include "model/weierstrass/x_window.h"
#endif

static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    fe x;
    fe y_squared;
    results[i] = (ratio){FE_ZERO, FE_ONE};
    accepted[i] = decode_x_vartime(&x, &y_squared, keys[i], true) ? XL_TRUE : XL_FALSE;
    if (accepted[i]) {
      multiply_x(&results[i], &x, &y_squared, &scalars[i]);
    }
  }
  fe quotients[XL_GROUP_BATCH];
  divide_each(quotients, results, count);
  for (size_t i = 0; i < count; i++) {
    xl_int x;
    fp_to_int(&x, &quotients[i]);
    xl_int_to_be(shared[i].bytes, FE_BYTES, &x);
  }
}
