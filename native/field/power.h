// The one exponentiation that square roots need, modulo the kernel's prime.
#pragma once

#include "base/bytes.h"
#include "kernel/contract.h"

// Step i fills slot i + 1 with slot `base` squared `squarings` times, times slot `factor`.
typedef struct {
  uint16_t base;
  uint16_t squarings;
  int16_t factor; // -1 for none
} power_step;

static const power_step ROOT_CHAIN[] = FP_ROOT_CHAIN;

#ifndef fp_sqr_in_chain
#define fp_sqr_in_chain fp_sqr
#endif

// Takes one step on one element, or on two side by side.
XL_INLINE void take_power_step(fp *powers, const fp *factors, unsigned squarings, int count) {
#ifdef HAS_PAIRED_PRODUCTS
  if (count == 2) {
    fp_power_step_pair(powers, squarings, factors);
    return;
  }
#endif
  // A copy that no call can see stays in registers.
  fp squares[2];
  XL_UNROLL
  for (int i = 0; i < count; i++) {
    squares[i] = powers[i];
  }
  for (; squarings > 0; squarings--) {
    XL_UNROLL
    for (int i = 0; i < count; i++) {
      fp_sqr_in_chain(&squares[i], &squares[i]);
    }
  }
  XL_UNROLL
  for (int i = 0; i < count; i++) {
    powers[i] = squares[i];
  }
  if (factors != nullptr) {
    XL_UNROLL
    for (int i = 0; i < count; i++) {
      fp_mul(&powers[i], &powers[i], &factors[i]);
    }
  }
}

XL_INLINE void follow_root_chain(fp *r, const fp *a, int count) {
  fp slots[XL_COUNT(ROOT_CHAIN) + 1][2];
  const size_t bytes = (size_t)count * sizeof(fp);
  memcpy(slots[0], a, bytes);
  for (size_t i = 0; i < XL_COUNT(ROOT_CHAIN); i++) {
    const power_step *step = &ROOT_CHAIN[i];
    fp powers[2];
    memcpy(powers, slots[step->base], bytes);
    take_power_step(powers, step->factor >= 0 ? slots[step->factor] : nullptr, step->squarings,
                    count);
    memcpy(slots[i + 1], powers, bytes);
  }
  memcpy(r, slots[XL_COUNT(ROOT_CHAIN)], bytes);
}

// a^((p - 3) / 4) if p = 3 (mod 4), or a^((p - 5) / 8) if p = 5 (mod 8).
XL_OUTLINE void fp_root_power(fp *r, const fp *a) { follow_root_chain(r, a, 1); }

// The same for two elements. One chain of squarings leaves most of a core idle.
XL_OUTLINE void fp_root_power_pair(fp r[2], const fp a[2]) { follow_root_chain(r, a, 2); }
