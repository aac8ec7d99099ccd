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

// The same for two elements side by side. One chain of squarings leaves most of a core idle.
XL_OUTLINE void fp_root_power_pair(fp r[2], const fp a[2]) {
  const lanes squares = LANES(LANE_SQUARE, LANE_SQUARE, LANE_UNUSED, LANE_UNUSED);
  const lanes products = LANES(LANE_PRODUCT, LANE_PRODUCT, LANE_UNUSED, LANE_UNUSED);
  fp4 slots[XL_COUNT(ROOT_CHAIN) + 1];
  fp elements[4] = {a[0], a[1]};
  fp4_pack(&slots[0], elements);
  for (size_t i = 0; i < XL_COUNT(ROOT_CHAIN); i++) {
    const power_step *step = &ROOT_CHAIN[i];
    fp4 power = slots[step->base];
    for (unsigned n = 0; n < step->squarings; n++) {
      fp4_sqr(&power, &power, squares);
      fp4_carry(&power, &power);
    }
    if (step->factor >= 0) {
      fp4_mul(&power, &power, &slots[step->factor], products);
      fp4_carry(&power, &power);
    }
    slots[i + 1] = power;
  }
  fp4_unpack(elements, &slots[XL_COUNT(ROOT_CHAIN)]);
  r[0] = elements[0];
  r[1] = elements[1];
}
