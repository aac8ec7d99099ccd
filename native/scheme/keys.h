// Secret keys and the public keys that belong to them.
#pragma once

#include "scheme/signature.h"

// Any bytes, clamped: the x-line curves.
extern const xl_key_format xl_clamped_keys;
// Two halves, each with its top bit set, for k1 + k2 * psi: the Q-curve.
extern const xl_key_format xl_split_keys;
// A seed, hashed and then clamped: the Edwards curves.
extern const xl_key_format xl_hashed_keys;
// A big-endian integer in [1, n): the SEC 1 curves.
extern const xl_key_format xl_integer_keys;

// Reads a key down to its scalar modulo the group order.
xl_mask xl_read_scalar(const xl_curve *curve, xl_int *scalar, xl_bytes key);

// Reads a key for signing. The public key is left zero unless it is needed.
xl_mask xl_expand_key(const xl_curve *curve, xl_signing_key *r, xl_bytes key,
                      bool needs_public_key);
