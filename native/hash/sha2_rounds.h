// The SHA-2 construction, for the `word`, BLOCK_BYTES, ROUNDS, ROUND_CONSTANTS and SIGMA of the
// file that includes it. That file defines `compress`.
#pragma once

#include "hash/hash.h"

enum { WORD_BITS = 8 * sizeof(word) };

// Two words of the message schedule, which is as many as do not depend on each other.
typedef word word_pair __attribute__((vector_size(2 * sizeof(word)), aligned(sizeof(word))));

static void compress(xl_hash_state *state, const uint8_t *blocks, size_t bytes);

XL_INLINE word swap_bytes(word x) { return (word)(__builtin_bswap64(x) >> (64 - WORD_BITS)); }

XL_INLINE word rotate(word x, int bits) { return (x >> bits) | (x << (WORD_BITS - bits)); }

XL_INLINE word big_sigma(word x, const uint8_t by[3]) {
  return rotate(x, by[0]) ^ rotate(x, by[1]) ^ rotate(x, by[2]);
}

XL_INLINE word_pair small_sigma(word_pair x, const uint8_t by[3]) {
  return (x >> by[0]) ^ (x << (WORD_BITS - by[0])) ^ (x >> by[1]) ^ (x << (WORD_BITS - by[1])) ^
         (x >> by[2]);
}

XL_INLINE word_pair pair_at(const word *words) { return *(const word_pair *)words; }

// Round i of eight. The working variables stay in place, and their roles move.
XL_INLINE void round_at(word v[8], int i, word input) {
  const word a = v[(8 - i) % 8];
  const word b = v[(9 - i) % 8];
  const word c = v[(10 - i) % 8];
  const word e = v[(12 - i) % 8];
  const word f = v[(13 - i) % 8];
  const word g = v[(14 - i) % 8];
  const word sum = v[(15 - i) % 8] + input + (g ^ (e & (f ^ g))) + big_sigma(e, SIGMA[1]);
  v[(11 - i) % 8] += sum;
  v[(15 - i) % 8] = sum + (b ^ ((a ^ b) & (b ^ c))) + big_sigma(a, SIGMA[0]);
}

// The schedule runs sixteen words ahead of the rounds, so the two overlap in the processor.
XL_INLINE void compress_blocks(word *chain, const uint8_t *blocks, size_t bytes) {
  for (size_t start = 0; start < bytes; start += BLOCK_BYTES) {
    word schedule[ROUNDS + 16];
    for (size_t t = 0; t < 16; t++) {
      word loaded;
      memcpy(&loaded, blocks + start + t * sizeof loaded, sizeof loaded);
      schedule[t] = swap_bytes(loaded);
    }
    word v[8];
    XL_UNROLL
    for (int i = 0; i < 8; i++) {
      v[i] = chain[i];
    }
    for (size_t t = 0; t < ROUNDS; t += 8) {
      XL_UNROLL
      for (int i = 0; i < 8; i += 2) {
        word *w = &schedule[t + i];
        *(word_pair *)(w + 16) = pair_at(w) + small_sigma(pair_at(w + 1), SIGMA[2]) +
                                 pair_at(w + 9) + small_sigma(pair_at(w + 14), SIGMA[3]);
        round_at(v, i, w[0] + ROUND_CONSTANTS[t + i]);
        round_at(v, i + 1, w[1] + ROUND_CONSTANTS[t + i + 1]);
      }
    }
    XL_UNROLL
    for (int i = 0; i < 8; i++) {
      chain[i] += v[i];
    }
  }
}

static void finish(xl_hash_state *state, uint8_t *digest, size_t length) {
  xl_hash_pad(state, 0x80);
  if (state->buffered + 2 * sizeof(word) >= BLOCK_BYTES) {
    compress(state, state->block, BLOCK_BYTES);
    memset(state->block, 0, BLOCK_BYTES);
  }
  xl_store64_be(state->block + BLOCK_BYTES - 8, 8 * state->length);
  compress(state, state->block, BLOCK_BYTES);
  word swapped[8];
  memcpy(swapped, &state->chain, sizeof swapped);
  for (int i = 0; i < 8; i++) {
    swapped[i] = swap_bytes(swapped[i]);
  }
  memcpy(digest, swapped, length);
}
