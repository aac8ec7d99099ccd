// Key exchange from the peer's x alone, with no square root and one inversion.
#pragma once

#include "model/group.h"
#include "model/weierstrass/keys.h"

// The x of each [k]P, for 0 < k < n.
static void multiply_x(ratio *r, const unsigned_point *bases, const xl_int *k, size_t count);

// The window takes fewer products, but seldom more than two at a time.
#ifdef HAS_WIDE_LANES
#include "model/weierstrass/ladder.h"
#else
#include "model/weierstrass/x_window.h"
#endif

static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  unsigned_point peers[XL_GROUP_BATCH];
  ratio results[XL_GROUP_BATCH];
  // Each run of valid keys goes together. A scalar never meets a key that is refused.
  for (size_t start = 0, end = 0; start < count; start = ++end) {
    for (; end < count && decode_x_vartime(&peers[end], keys[end], true); end++) {
      accepted[end] = XL_TRUE;
    }
    if (end > start) {
      multiply_x(&results[start], &peers[start], &scalars[start], end - start);
    }
    if (end < count) {
      accepted[end] = XL_FALSE;
      results[end] = (ratio){FE_ZERO, FE_ONE};
    }
  }
  sec1_write_secrets(shared, results, count);
}
