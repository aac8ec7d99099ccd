// Public keys that are whole points. The includer defines `encode_points`.
#pragma once

#include "model/group.h"
#include "model/multiply/generator.h"

static void multiply_base(xl_encoded *encoded, const xl_int *scalars, size_t count) {
  point points[XL_GROUP_BATCH];
  // GCC cannot tell that the count is never 0.
  point_set_identity(points);
  for (size_t i = 0; i < count; i++) {
    multiply_generator(&points[i], &scalars[i]);
  }
  encode_points(encoded, points, count);
}
