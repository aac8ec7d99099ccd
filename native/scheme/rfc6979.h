// Deterministic ECDSA nonces: RFC 6979, section 3.2.
#pragma once

#include "hash/hmac.h"
#include "scheme/curve.h"

#define XL_MAX_SHA2_BYTES 64

typedef struct {
  xl_hmac_key key;
  uint8_t value[XL_MAX_SHA2_BYTES];
  bool has_drawn;
} xl_nonce_generator;

// bits2int: the leftmost bits of a string, as many as the group order has.
void xl_leading_bits(const xl_curve *curve, xl_int *r, xl_bytes bytes);

// Both scalars are below the group order.
void xl_nonces_begin(const xl_curve *curve, xl_nonce_generator *r, const xl_hash *hash,
                     const xl_int *secret, const xl_int *digest);

// The next candidate in [1, n).
void xl_next_nonce(const xl_curve *curve, xl_nonce_generator *generator, xl_int *nonce);
