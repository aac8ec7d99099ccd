// Moves whole structures under a secret condition or index, a vector at a time.
#pragma once

#include "base/mask.h"

// An instance with wider registers sets this before any include.
#ifndef XL_VECTOR_BYTES
#define XL_VECTOR_BYTES 16
#endif

typedef uint32_t xl_vector __attribute__((vector_size(XL_VECTOR_BYTES), may_alias));

// A structure passed to the functions below carries this attribute.
#define XL_VECTOR_ALIGNED XL_ALIGNED(XL_VECTOR_BYTES)

#define XL_MAX_ROW_VECTORS 32

XL_INLINE xl_vector xl_vector_opaque(xl_vector value) {
  __asm__("" : "+" XL_VECTOR_REGISTER(value));
  return value;
}

XL_INLINE void xl_copy_if(void *target, const void *source, size_t bytes, xl_mask condition) {
  xl_vector *to = target;
  const xl_vector *from = source;
  xl_vector mask = xl_vector_opaque((xl_vector){} + (uint32_t)condition);
  XL_UNROLL
  for (size_t i = 0; i < bytes / XL_VECTOR_BYTES; i++) {
    to[i] ^= mask & (to[i] ^ from[i]);
  }
}

// Reads every row of a table. Word i of each vector comes from row indices[i].
XL_INLINE void xl_lookup_words(void *target, const void *table, size_t row_bytes, size_t rows,
                               xl_vector indices) {
  const size_t width = row_bytes / XL_VECTOR_BYTES;
  const xl_vector *row = table;
  xl_vector found[XL_MAX_ROW_VECTORS];
  XL_UNROLL
  for (size_t i = 0; i < width; i++) {
    found[i] = (xl_vector){};
  }
  xl_vector distance = xl_vector_opaque(indices);
  for (size_t remaining = rows; remaining > 0; remaining--) {
    xl_vector mask = xl_vector_opaque((xl_vector)(distance == 0));
    XL_UNROLL
    for (size_t i = 0; i < width; i++) {
      found[i] |= mask & row[i];
    }
    distance -= 1;
    row += width;
  }
  XL_UNROLL
  for (size_t i = 0; i < width; i++) {
    ((xl_vector *)target)[i] = found[i];
  }
}

// Copies row `index` of a table, reading every row.
XL_INLINE void xl_lookup(void *target, const void *table, size_t row_bytes, size_t rows,
                         uint32_t index) {
  xl_lookup_words(target, table, row_bytes, rows, (xl_vector){} + index);
}
