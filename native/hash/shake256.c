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

#ifdef __wasm__
// Wasm has no and-not. With these lanes kept inverted, a row needs one NOT and not five: the Keccak
// team's lane complementing. Volatile lanes stay in memory, where an engine would copy them to
// spill slots.
enum { INVERTED_LANES = 1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20 };
typedef volatile uint64_t stored_lane;
#else
enum { INVERTED_LANES = 0 };
typedef uint64_t stored_lane;
#endif

enum { FIRST_COLUMN = 1 << 0 | 1 << 5 | 1 << 10 | 1 << 15 | 1 << 20 };

XL_INLINE bool is_inverted(int lane) { return ((INVERTED_LANES >> lane) & 1) != 0; }

XL_INLINE bool is_parity_inverted(int x) {
  return __builtin_parity(INVERTED_LANES & (FIRST_COLUMN << x)) != 0;
}

XL_INLINE uint64_t rotate_left(uint64_t lane, unsigned bits) {
  return (lane << bits) | (lane >> ((64 - bits) % 64));
}

// A lane, and whether it is inverted, which is known when compiling.
typedef struct {
  uint64_t bits;
  bool is_inverted;
} flagged;

// a ^ (~b & c), inverted if `inverts`.
XL_INLINE uint64_t chi(flagged a, flagged b, flagged c, bool inverts) {
  const bool flips = a.is_inverted != inverts;
  if (b.is_inverted == c.is_inverted) {
    const uint64_t cleared = b.is_inverted ? c.bits : b.bits;
    const uint64_t kept = b.is_inverted ? b.bits : c.bits;
    return a.bits ^ (flips ? cleared | ~kept : ~cleared & kept);
  }
  if (b.is_inverted) {
    return (flips ? ~a.bits : a.bits) ^ (b.bits & c.bits);
  }
  return (flips ? a.bits : ~a.bits) ^ (b.bits | c.bits);
}

// `parity` holds the sums of the columns of `in`, and then those of `out`.
XL_INLINE void keccak_round(stored_lane *restrict out, const stored_lane *restrict in,
                            uint64_t parity[5], uint64_t constant) {
  flagged theta[5];
  XL_UNROLL
  for (int x = 0; x < 5; x++) {
    const int left = (x + 4) % 5;
    const int right = (x + 1) % 5;
    theta[x] = (flagged){parity[left] ^ rotate_left(parity[right], 1),
                         is_parity_inverted(left) != is_parity_inverted(right)};
  }
  XL_UNROLL
  for (int y = 0; y < 5; y++) {
    flagged row[5];
    XL_UNROLL
    for (int x = 0; x < 5; x++) {
      // Pi brings lane (x + 3y, x) to (x, y).
      const int column = (x + 3 * y) % 5;
      const int source = column + 5 * x;
      row[x] = (flagged){rotate_left(in[source] ^ theta[column].bits, ROTATIONS[source]),
                         is_inverted(source) != theta[column].is_inverted};
    }
    XL_UNROLL
    for (int x = 0; x < 5; x++) {
      const int target = x + 5 * y;
      const uint64_t lane = chi(row[x], row[(x + 1) % 5], row[(x + 2) % 5], is_inverted(target)) ^
                            (target == 0 ? constant : 0);
      out[target] = lane;
      parity[x] = y == 0 ? lane : parity[x] ^ lane;
    }
  }
}

XL_INLINE void invert_lanes(uint64_t *lanes) {
  for (int i = 0; INVERTED_LANES >> i != 0; i++) {
    lanes[i] ^= 0 - (uint64_t)is_inverted(i);
  }
}

XL_INLINE void absorb_blocks(uint64_t *lanes, const uint8_t *blocks, size_t bytes) {
  uint64_t other[LANES];
  invert_lanes(lanes);
  for (size_t start = 0; start < bytes; start += RATE) {
    for (size_t i = 0; i < RATE / 8; i++) {
      lanes[i] ^= xl_load64_le(blocks + start + 8 * i);
    }
    uint64_t parity[5];
    XL_UNROLL
    for (int x = 0; x < 5; x++) {
      parity[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
    }
    for (int round = 0; round < ROUNDS; round += 2) {
      keccak_round(other, lanes, parity, ROUND_CONSTANTS[round]);
      keccak_round(lanes, other, parity, ROUND_CONSTANTS[round + 1]);
    }
  }
  invert_lanes(lanes);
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
