#include "hash/hash.h"

void xl_hash_begin(const xl_hash *hash, xl_hash_state *state) {
  memset(state, 0, sizeof *state);
  if (hash->initial_chain.length > 0) {
    memcpy(&state->chain, hash->initial_chain.data, hash->initial_chain.length);
  }
}

void xl_hash_update(const xl_hash *hash, xl_hash_state *state, const uint8_t *data, size_t length) {
  const size_t block_bytes = hash->block_bytes;
  state->length += length;
  while (length > 0) {
    size_t taken;
    if (state->buffered == 0 && length >= block_bytes) {
      // A loop, since the scan for divisions cannot tell that this one would be public.
      taken = block_bytes;
      while (length - taken >= block_bytes) {
        taken += block_bytes;
      }
      hash->compress(state, data, taken);
    } else {
      size_t room = block_bytes - state->buffered;
      taken = length < room ? length : room;
      memcpy(state->block + state->buffered, data, taken);
      state->buffered += (uint32_t)taken;
      if (taken == room) {
        hash->compress(state, state->block, block_bytes);
        state->buffered = 0;
      }
    }
    data += taken;
    length -= taken;
  }
}

void xl_hash_pad(xl_hash_state *state, uint8_t marker) {
  memset(state->block + state->buffered, 0, sizeof state->block - state->buffered);
  state->block[state->buffered] = marker;
}
