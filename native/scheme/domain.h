// Domain separation: no two curves, purposes or contexts ever hash the same string.
#pragma once

#include "scheme/curve.h"

#define XL_TEXT(literal) ((xl_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define XL_DOMAIN_PREFIX XL_TEXT("xline/1/")
#define XL_NO_BYTES ((xl_bytes){nullptr, 0})

XL_INLINE void xl_absorb(const xl_hash *hash, xl_hash_state *state, xl_bytes bytes) {
  xl_hash_update(hash, state, bytes.data, bytes.length);
}

// Starts the curve's hash on "xline/1/" || name || "/" || purpose || 0 || len(context) || context.
void xl_domain_begin(const xl_curve *curve, xl_hash_state *state, xl_bytes purpose,
                     xl_bytes context);
