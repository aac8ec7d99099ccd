// The AVX2 moves that C's vector operators cannot ask for. They are the builtins that GCC and Clang
// share, because <immintrin.h> would be a quarter of the time that an instance takes to compile.
#pragma once

#include "base/lookup.h"

typedef double four_doubles __attribute__((vector_size(32)));
typedef long long four_words __attribute__((vector_size(32)));
typedef int eight_ints __attribute__((vector_size(32)));

// VBLENDVPD: b in the lanes where the top bit of `choice` is set, and a in the others.
XL_INLINE four_doubles blend_by_top_bit(four_doubles a, four_doubles b, xl_vector choice) {
  return __builtin_ia32_blendvpd256(a, b, (four_doubles)choice);
}

// VPERMILPD: bit 1 of each lane of `from` picks a lane in the same half of a.
XL_INLINE four_doubles permute_in_halves(four_doubles a, four_words from) {
  return __builtin_ia32_vpermilvarpd256(a, from);
}

// VPERMD: word i is word from[i] of a. Only the low three bits of from[i] count.
XL_INLINE xl_vector permute_words(xl_vector a, xl_vector from) {
  return (xl_vector)__builtin_ia32_permvarsi256((eight_ints)a, (eight_ints)from);
}
