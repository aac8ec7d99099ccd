// Incremental hashing. A state holds no pointer, so it can live in memory that the caller owns.
#pragma once

#include "base/bytes.h"

#define XL_MAX_BLOCK_BYTES 136
// One block of SHAKE256 output, which is all that any scheme draws.
#define XL_MAX_DIGEST_BYTES 136

typedef struct {
  union {
    uint64_t words[25];
    uint32_t half_words[8];
  } chain;
  uint8_t block[XL_MAX_BLOCK_BYTES];
  uint64_t length;
  uint32_t buffered;
} xl_hash_state;

typedef struct {
  uint32_t block_bytes;
  uint32_t digest_bytes;
  xl_bytes initial_chain;
  void (*compress)(xl_hash_state *state, const uint8_t *blocks, size_t bytes);
  // Pads the message and writes the first `length` bytes of its digest.
  void (*finish)(xl_hash_state *state, uint8_t *digest, size_t length);
} xl_hash;

extern const xl_hash xl_sha256, xl_sha384, xl_sha512, xl_shake256;

void xl_hash_begin(const xl_hash *hash, xl_hash_state *state);
void xl_hash_update(const xl_hash *hash, xl_hash_state *state, const uint8_t *data, size_t length);

// For a `finish` function: appends the marker byte and fills the block with zeros.
void xl_hash_pad(xl_hash_state *state, uint8_t marker);
