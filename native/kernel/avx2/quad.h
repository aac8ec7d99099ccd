// Four doubles in one AVX2 register.
#pragma once

#include "kernel/contract.h"
#include "kernel/wide/instructions.h"

#ifndef __clang__
// The products are written in the order that runs best.
#pragma GCC optimize("no-schedule-insns2")
// Scheduling before registers are assigned takes a limb through several operations at once, which
// spills less. It would slow scalar assembly.
#define LANE_FORMULA XL_OUTLINE __attribute__((optimize("schedule-insns", "sched-pressure")))
#endif

typedef four_doubles quad;

XL_INLINE quad quad_of(double value) { return (quad){value, value, value, value}; }

XL_INLINE quad quad_of_lanes(lanes values) {
  return (quad){values.lane[0], values.lane[1], values.lane[2], values.lane[3]};
}

XL_INLINE quad fused(quad a, quad b, quad addend) {
#ifdef __clang__
  return __builtin_elementwise_fma(a, b, addend);
#else
  return __builtin_ia32_vfmaddpd256(a, b, addend);
#endif
}

// a + factor * b, for a constant factor. An addition is a cycle quicker than a fused one.
XL_INLINE quad quad_add_multiple(quad a, quad b, double factor) {
  if (factor == 1) {
    return a + b;
  }
  return factor == -1 ? a - b : fused(b, quad_of(factor), a);
}

// Lane i of the result is from b where bit i of `choice` is set. The choice is a constant.
XL_INLINE quad quad_blend(quad a, quad b, int choice) {
  const four_words mask = {-(choice & 1), -((choice >> 1) & 1), -((choice >> 2) & 1),
                           -((choice >> 3) & 1)};
#ifdef __clang__
  return blend_by_top_bit(a, b, (xl_vector)mask);
#else
  return __builtin_shuffle(a, b, (four_words){0, 1, 2, 3} + (mask & 4));
#endif
}

// In assembly, because compilers would choose VPERMPD, which takes twice as long on AMD.
XL_INLINE quad quad_swap_halves(quad a) {
  quad swapped;
  __asm__("vperm2f128 $1, %1, %1, %0" : "=x"(swapped) : "x"(a));
  return swapped;
}

XL_INLINE quad quad_repeat_low_half(quad a) {
  quad repeated;
  __asm__("vinsertf128 $1, %x1, %1, %0" : "=x"(repeated) : "x"(a));
  return repeated;
}

// The half of `a` that holds lane `low`, then the half that holds lane `high`.
XL_INLINE quad quad_halves(quad a, int32_t low, int32_t high) {
  if (low < 2) {
    return high < 2 ? quad_repeat_low_half(a) : a;
  }
  return quad_blend(quad_swap_halves(a), a, high < 2 ? 0 : 12);
}

// One VSHUFPD, after bringing the right halves into place.
XL_INLINE quad quad_permute(quad a, lanes from) {
  const quad even = quad_halves(a, from.lane[0], from.lane[2]);
  const quad odd = quad_halves(a, from.lane[1], from.lane[3]);
#ifdef __clang__
  return (quad){even[from.lane[0] % 2], odd[from.lane[1] % 2], even[2 + from.lane[2] % 2],
                odd[2 + from.lane[3] % 2]};
#else
  const four_words within_half =
      (four_words){from.lane[0], from.lane[1], from.lane[2], from.lane[3]} & 1;
  return __builtin_shuffle(even, odd, within_half + (four_words){0, 4, 2, 6});
#endif
}

XL_INLINE quad quad_shuffle(quad a, quad b, lanes from) {
  lanes from_a;
  lanes from_b;
  int choice = 0;
  XL_UNROLL
  for (int i = 0; i < 4; i++) {
    from_a.lane[i] = from.lane[i] < 4 ? from.lane[i] : i;
    from_b.lane[i] = from.lane[i] < 4 ? i : from.lane[i] - 4;
    choice |= (from.lane[i] / 4) << i;
  }
  return quad_blend(quad_permute(a, from_a), quad_permute(b, from_b), choice);
}
