// The one exponentiation that square roots need, modulo the kernel's prime.
#pragma once

#include "kernel/contract.h"

// Step i fills slot i + 1 with slot `base` squared `squarings` times, times slot `factor`.
typedef struct {
  uint16_t base;
  uint16_t squarings;
  int16_t factor; // -1 for none
} power_step;

static const power_step ROOT_CHAIN[] = FP_ROOT_CHAIN;

// a^((p - 3) / 4) if p = 3 (mod 4), or a^((p - 5) / 8) if p = 5 (mod 8).
XL_OUTLINE void fp_root_power(fp *r, const fp *a) {
  fp slots[XL_COUNT(ROOT_CHAIN) + 1];
  slots[0] = *a;
  for (size_t i = 0; i < XL_COUNT(ROOT_CHAIN); i++) {
    const power_step *step = &ROOT_CHAIN[i];
    fp power = slots[step->base];
    for (unsigned n = 0; n < step->squarings; n++) {
      fp_sqr(&power, &power);
    }
    if (step->factor >= 0) {
      fp_mul(&power, &power, &slots[step->factor]);
    }
    slots[i + 1] = power;
  }
  *r = slots[XL_COUNT(ROOT_CHAIN)];
}
