// SHAKE256 (FIPS 202).
#include "base/cpu.h"
#include "hash/hash.h"

enum { RATE = 136, LANES = 25, ROUNDS = 24 };

static const uint64_t ROUND_CONSTANTS[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

// The rho offset of lane x + 5y.
static const uint8_t ROTATIONS[LANES] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                         25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

XL_INLINE uint64_t rotate_left(uint64_t lane, unsigned bits) {
  return (lane << bits) | (lane >> ((64 - bits) % 64));
}

XL_INLINE void keccak_round(uint64_t *restrict out, const uint64_t *restrict in,
                            uint64_t constant) {
  uint64_t parity[5];
  XL_UNROLL
  for (int x = 0; x < 5; x++) {
    parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
  }
  uint64_t theta[5];
  XL_UNROLL
  for (int x = 0; x < 5; x++) {
    theta[x] = parity[(x + 4) % 5] ^ rotate_left(parity[(x + 1) % 5], 1);
  }
  XL_UNROLL
  for (int y = 0; y < 5; y++) {
    uint64_t row[5];
    XL_UNROLL
    for (int x = 0; x < 5; x++) {
      // Pi brings lane (x + 3y, x) to (x, y).
      int column = (x + 3 * y) % 5;
      int source = column + 5 * x;
      row[x] = rotate_left(in[source] ^ theta[column], ROTATIONS[source]);
    }
    XL_UNROLL
    for (int x = 0; x < 5; x++) {
      out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
  }
  out[0] ^= constant;
}

XL_INLINE void absorb_blocks(uint64_t *lanes, const uint8_t *blocks, size_t bytes) {
  uint64_t other[LANES];
  for (size_t start = 0; start < bytes; start += RATE) {
    for (size_t i = 0; i < RATE / 8; i++) {
      lanes[i] ^= xl_load64_le(blocks + start + 8 * i);
    }
    for (int round = 0; round < ROUNDS; round += 2) {
      keccak_round(other, lanes, ROUND_CONSTANTS[round]);
      keccak_round(lanes, other, ROUND_CONSTANTS[round + 1]);
    }
  }
}

#ifdef __x86_64__
// The same code, with ANDN and RORX.
__attribute__((target("bmi,bmi2"))) static void
absorb_blocks_bmi(uint64_t *lanes, const uint8_t *blocks, size_t bytes) {
  absorb_blocks(lanes, blocks, bytes);
}
#endif

static void compress(xl_hash_state *state, const uint8_t *blocks, size_t bytes) {
#ifdef __x86_64__
  if (xl_cpu_supports(XL_CPU_BMI)) {
    absorb_blocks_bmi(state->chain.words, blocks, bytes);
    return;
  }
#endif
  absorb_blocks(state->chain.words, blocks, bytes);
}

static void finish(xl_hash_state *state, uint8_t *digest, size_t length) {
  xl_hash_pad(state, 0x1f);
  state->block[RATE - 1] |= 0x80;
  compress(state, state->block, RATE);
  memcpy(digest, state->chain.words, length);
}

const xl_hash xl_shake256 = {
    .block_bytes = RATE,
    .digest_bytes = RATE,
    .compress = compress,
    .finish = finish,
};
