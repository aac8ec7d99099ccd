// Byte strings and byte order.
#pragma once

#include <string.h>

#include "base/compiler.h"

typedef struct {
  const uint8_t *data;
  size_t length;
} xl_bytes;

XL_INLINE uint64_t xl_load64_le(const uint8_t *bytes) {
  uint64_t value;
  memcpy(&value, bytes, sizeof value);
  return value;
}

XL_INLINE uint32_t xl_load32_le(const uint8_t *bytes) {
  uint32_t value;
  memcpy(&value, bytes, sizeof value);
  return value;
}

XL_INLINE void xl_store64_be(uint8_t *bytes, uint64_t value) {
  value = __builtin_bswap64(value);
  memcpy(bytes, &value, sizeof value);
}
