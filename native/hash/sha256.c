// SHA-256 (FIPS 180-4).
#include "base/cpu.h"
#include "hash/hash.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef uint32_t word;
enum { BLOCK_BYTES = 64, ROUNDS = 64 };

static const word ROUND_CONSTANTS[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static const word INITIAL[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

// The rotations of the two big sigmas, then the rotations and shift of the two small ones.
static const uint8_t SIGMA[4][3] = {{2, 13, 22}, {6, 11, 25}, {7, 18, 3}, {17, 19, 10}};

#include "hash/sha2_rounds.h"

#ifdef __x86_64__
// SHA256RNDS2 runs two rounds on the halves (a, b, e, f) and (c, d, g, h), highest lane first.
__attribute__((target("sha,sse4.1"))) static void
compress_sha_ni(word *chain, const uint8_t *blocks, size_t bytes) {
  const __m128i big_endian = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
  const __m128i dcba = _mm_shuffle_epi32(_mm_loadu_si128((const __m128i *)chain), 0x1b);
  const __m128i hgfe = _mm_shuffle_epi32(_mm_loadu_si128((const __m128i *)chain + 1), 0x1b);
  __m128i abef = _mm_unpackhi_epi64(hgfe, dcba);
  __m128i cdgh = _mm_unpacklo_epi64(hgfe, dcba);
  for (size_t start = 0; start < bytes; start += BLOCK_BYTES) {
    const __m128i abef_before = abef;
    const __m128i cdgh_before = cdgh;
    __m128i schedule[4];
    XL_UNROLL
    for (int i = 0; i < ROUNDS / 4; i++) {
      __m128i words;
      if (i < 4) {
        words =
            _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)(blocks + start) + i), big_endian);
      } else {
        words = _mm_sha256msg1_epu32(schedule[i % 4], schedule[(i + 1) % 4]);
        words =
            _mm_add_epi32(words, _mm_alignr_epi8(schedule[(i + 3) % 4], schedule[(i + 2) % 4], 4));
        words = _mm_sha256msg2_epu32(words, schedule[(i + 3) % 4]);
      }
      schedule[i % 4] = words;
      words = _mm_add_epi32(words, _mm_loadu_si128((const __m128i *)ROUND_CONSTANTS + i));
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, words);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(words, words));
    }
    abef = _mm_add_epi32(abef, abef_before);
    cdgh = _mm_add_epi32(cdgh, cdgh_before);
  }
  _mm_storeu_si128((__m128i *)chain, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), 0x1b));
  _mm_storeu_si128((__m128i *)chain + 1, _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), 0x1b));
}
#endif

static void compress(xl_hash_state *state, const uint8_t *blocks, size_t bytes) {
#ifdef __x86_64__
  if (xl_cpu_supports(XL_CPU_SHA)) {
    compress_sha_ni(state->chain.half_words, blocks, bytes);
    return;
  }
#endif
  compress_blocks(state->chain.half_words, blocks, bytes);
}

const xl_hash xl_sha256 = {
    BLOCK_BYTES, 32, {(const uint8_t *)INITIAL, sizeof INITIAL}, compress, finish};
