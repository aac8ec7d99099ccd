// Four 64-bit integers in one register, and the 52-bit multiply-add of AVX-512 IFMA.
#pragma once

#include "kernel/contract.h"
#include "kernel/wide/instructions.h"

typedef int64_t quad __attribute__((vector_size(32)));

enum { DIGIT_BITS = 52 };

static const int64_t DIGIT_MASK = (INT64_C(1) << DIGIT_BITS) - 1;

XL_INLINE quad quad_of(int64_t value) { return (quad){value, value, value, value}; }

// add_low and add_high add a half of the product of two digits. A digit is the low 52 bits of a
// lane, and the bits above are ignored.
#ifdef XL_EMULATE_NEWER_X86
// For Valgrind, and for tests on a processor without IFMA.
XL_OUTLINE quad add_half(quad sum, quad a, quad b, int shift) {
  for (int i = 0; i < 4; i++) {
    const __int128 product = (__int128)(a[i] & DIGIT_MASK) * (b[i] & DIGIT_MASK);
    sum[i] += (int64_t)(product >> shift) & DIGIT_MASK;
  }
  return sum;
}

XL_INLINE quad add_low(quad sum, quad a, quad b) { return add_half(sum, a, b, 0); }

XL_INLINE quad add_high(quad sum, quad a, quad b) { return add_half(sum, a, b, DIGIT_BITS); }
#else
XL_INLINE quad add_low(quad sum, quad a, quad b) {
  return (quad)__builtin_ia32_vpmadd52luq256((four_words)sum, (four_words)a, (four_words)b);
}

XL_INLINE quad add_high(quad sum, quad a, quad b) {
  return (quad)__builtin_ia32_vpmadd52huq256((four_words)sum, (four_words)a, (four_words)b);
}
#endif

XL_INLINE bool is_power_of_two(int64_t value) { return (value & (value - 1)) == 0; }

// sum + factor * a, for a >= 0. The constant factor is plus or minus a power of two, or else it is
// positive and the product fits a digit.
XL_INLINE quad add_times(quad sum, quad a, int64_t factor) {
  if (is_power_of_two(factor < 0 ? -factor : factor)) {
    return sum + a * quad_of(factor);
  }
  return add_low(sum, a, quad_of(factor));
}

XL_INLINE quad quad_shuffle(quad a, quad b, lanes from) {
  const int32_t *at = from.lane;
#ifdef __clang__
  return (quad){(at[0] < 4 ? a : b)[at[0] % 4], (at[1] < 4 ? a : b)[at[1] % 4],
                (at[2] < 4 ? a : b)[at[2] % 4], (at[3] < 4 ? a : b)[at[3] % 4]};
#else
  return __builtin_shuffle(a, b, (quad){at[0], at[1], at[2], at[3]});
#endif
}

// b in the lanes whose key is the wanted one, and a in the others. The keys are constants.
XL_INLINE quad quad_where(quad a, quad b, lanes keys, int32_t wanted) {
#ifdef XL_EMULATE_NEWER_X86
  // A blend with zero may become a form of VMOVQ that Valgrind 3.19 cannot decode.
  b = (quad)xl_vector_opaque((xl_vector)b);
#endif
  lanes from;
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    from.lane[i] = keys.lane[i] == wanted ? 4 + i : i;
  }
  return quad_shuffle(a, b, from);
}
