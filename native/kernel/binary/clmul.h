// Products by PCLMULQDQ.
#pragma once

#include "kernel/binary/carryless.h"
#include "kernel/binary/one_lane.h"
#include "kernel/binary/pclmulqdq.h"

XL_INLINE block carryless_product(block a, block b, bool of_high_words) {
  return pclmulqdq(a, b, of_high_words);
}
