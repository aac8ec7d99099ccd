// Key exchange by the ladder.
#pragma once

#include "model/line/keys.h"
#include "model/multiply/interleave.h"

static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  fe x[XL_GROUP_BATCH];
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    accepted[i] = decode_key(&x[i], keys[i]) ? XL_TRUE : XL_FALSE;
  }
  size_t done = 0;
  for (; XL_VECTOR_BYTES >= 32 && done + 4 <= count; done += 4) {
    four_ladders(&results[done], &x[done], &scalars[done], LADDER_BITS);
  }
  for (; done < count; done++) {
    ladder(&results[done], &x[done], &scalars[done], LADDER_BITS, NULL);
  }
  for (size_t i = 0; i < count; i++) {
    accepted[i] &= ~line_is_identity(&results[i]);
  }
  encode_ratios(shared, results, count);
}

XL_INLINE bool multiply_key_vartime(point *r, xl_bytes key, const xl_int *k) {
  point lifted;
  if (!lift_key_vartime(&lifted, key)) {
    return false;
  }
  multiply_point_vartime(r, &lifted, k);
  return true;
}
