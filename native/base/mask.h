// Secret conditions. A mask is all ones for true and zero for false, and is never branched on.
#pragma once

#include "base/compiler.h"

typedef uint64_t xl_mask;

#define XL_TRUE (~(xl_mask)0)
#define XL_FALSE ((xl_mask)0)

// Hides a value from the optimiser. Clang turns a select into a branch once it knows that a mask
// has only two values.
XL_INLINE uint64_t xl_opaque(uint64_t value) {
  __asm__("" : "+r"(value));
  return value;
}

// Reads bit 0. With only the outer barrier, Clang still emits a wasm `select`.
XL_INLINE xl_mask xl_mask_from_bit(uint64_t bit) { return xl_opaque(0 - (xl_opaque(bit) & 1)); }

XL_INLINE xl_mask xl_mask_if_negative(int64_t value) {
  return xl_opaque((uint64_t)((int64_t)xl_opaque((uint64_t)value) >> 63));
}

XL_INLINE xl_mask xl_mask_if_zero(uint64_t value) {
  return xl_mask_if_negative((int64_t)(~value & (value - 1)));
}

XL_INLINE uint64_t xl_select(xl_mask mask, uint64_t if_true, uint64_t if_false) {
  return if_false ^ (mask & (if_true ^ if_false));
}
