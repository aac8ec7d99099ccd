// HMAC (RFC 2104) with a key no longer than a block.
#pragma once

#include "hash/hash.h"

// Both padded keys, already absorbed.
typedef struct {
  const xl_hash *hash;
  xl_hash_state inner;
  xl_hash_state outer;
} xl_hmac_key;

void xl_hmac_set_key(xl_hmac_key *r, const xl_hash *hash, xl_bytes key);

// Authenticates the parts as one message. `tag` may be one of them.
void xl_hmac(const xl_hmac_key *key, uint8_t *tag, const xl_bytes *parts, size_t count);
