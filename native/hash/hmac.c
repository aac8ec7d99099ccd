#include "hash/hmac.h"

static void absorb_padded(const xl_hash *hash, xl_hash_state *state, xl_bytes key, uint8_t pad) {
  uint8_t block[XL_MAX_BLOCK_BYTES];
  memset(block, pad, sizeof block);
  for (size_t i = 0; i < key.length; i++) {
    block[i] ^= key.data[i];
  }
  xl_hash_begin(hash, state);
  xl_hash_update(hash, state, block, hash->block_bytes);
}

void xl_hmac_set_key(xl_hmac_key *r, const xl_hash *hash, xl_bytes key) {
  r->hash = hash;
  absorb_padded(hash, &r->inner, key, 0x36);
  absorb_padded(hash, &r->outer, key, 0x5c);
}

void xl_hmac(const xl_hmac_key *key, uint8_t *tag, const xl_bytes *parts, size_t count) {
  const xl_hash *hash = key->hash;
  xl_hash_state state = key->inner;
  for (size_t i = 0; i < count; i++) {
    xl_hash_update(hash, &state, parts[i].data, parts[i].length);
  }
  hash->finish(&state, tag, hash->digest_bytes);
  state = key->outer;
  xl_hash_update(hash, &state, tag, hash->digest_bytes);
  hash->finish(&state, tag, hash->digest_bytes);
}
