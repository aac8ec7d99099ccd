// Conversions for Montgomery form with R = 2^(64 * FP_LIMBS).
#pragma once

#include "kernel/adx/words.h"

XL_LOCAL void fp_from_int(fp *r, const xl_int *a) {
  fp r_squared;
  words_from_int(&r_squared, &FP_MODULUS.r_squared);
  words_from_int(r, a);
  fp_mul(r, r, &r_squared);
}

XL_LOCAL void fp_to_int(xl_int *r, const fp *a) {
  static const fp PLAIN_ONE = {{1}};
  fp plain;
  fp_mul(&plain, a, &PLAIN_ONE);
  words_to_int(r, &plain);
}
