// Fractions, and many inversions for the price of one.
#pragma once

#include "kernel/contract.h"

#define MAX_SHARED_INVERSIONS 16

typedef struct {
  fe num;
  fe den;
} ratio;

// Inverts each element in place by Montgomery's trick. `scratch` has room for as many.
XL_INLINE void fe_invert_each_nonzero(fe *elements, fe *scratch, size_t count) {
  fe product = FE_ONE;
  for (size_t i = 0; i < count; i++) {
    scratch[i] = product;
    fe_times(&product, &product, &elements[i]);
  }
  fe_invert(&product, &product);
  for (size_t i = count; i-- > 0;) {
    fe_times(&scratch[i], &scratch[i], &product);
    fe_times(&product, &product, &elements[i]);
    elements[i] = scratch[i];
  }
}

// Zero stays zero and spoils no other result.
XL_OUTLINE void fe_invert_each(fe *elements, size_t count) {
  fe scratch[MAX_SHARED_INVERSIONS];
  xl_mask was_zero[MAX_SHARED_INVERSIONS];
  if (count == 1) {
    fe_invert(elements, elements);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    was_zero[i] = fe_is_zero(&elements[i]);
    fe_copy_if(&elements[i], &FE_ONE, was_zero[i]);
  }
  fe_invert_each_nonzero(elements, scratch, count);
  for (size_t i = 0; i < count; i++) {
    fe_copy_if(&elements[i], &FE_ZERO, was_zero[i]);
  }
}

// A quotient by zero is zero.
XL_LOCAL void divide_each(fe *quotients, const ratio *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    quotients[i] = values[i].den;
  }
  fe_invert_each(quotients, count);
  for (size_t i = 0; i < count; i++) {
    fe_times(&quotients[i], &quotients[i], &values[i].num);
  }
}

// Compares cross products, so (0 : 0) equals everything: callers exclude it.
XL_LOCAL xl_mask ratio_equals(const ratio *a, const ratio *b) {
  fe left;
  fe right;
  fe_times(&left, &a->num, &b->den);
  fe_times(&right, &b->num, &a->den);
  return fe_equals(&left, &right);
}
