// Forced into an instance to prove that the checks can fail: a table lookup that indexes by its
// secret, after a division on it.
#pragma once

#include <string.h>

#include "base/lookup.h"

XL_OUTLINE void planted_lookup(void *target, const void *table, size_t row_bytes, size_t rows,
                               uint32_t index) {
  memcpy(target, (const uint8_t *)table + index % xl_opaque(rows) * row_bytes, row_bytes);
}

#define xl_lookup planted_lookup
