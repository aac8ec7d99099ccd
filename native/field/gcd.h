// What the gcd algorithms of the integer layer give, modulo the kernel's prime.
#pragma once

#include "kernel/contract.h"

// The inverse, or 0 for 0.
XL_OUTLINE void fp_invert(fp *r, const fp *a) {
  xl_int value;
  fp_to_int(&value, a);
  xl_mod_invert(&value, &value, &FP_MODULUS);
  fp_from_int(r, &value);
}

// True for a square, 0 included.
XL_LOCAL xl_mask fp_is_square(const fp *a) {
  xl_int value;
  fp_to_int(&value, a);
  return xl_mod_is_square(&value, &FP_MODULUS);
}

// True for a square other than 0. It is several times faster than a root.
XL_LOCAL bool fp_is_square_vartime(const fp *a) {
  xl_int value;
  fp_to_int(&value, a);
  return xl_mod_is_square_vartime(&value, &FP_MODULUS);
}
