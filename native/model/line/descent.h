// A cubic may be several 2-isogenies away from the nearest Edwards curve with a = -1. These are all
// but the last of them. Down and up again, each doubles a point.
#pragma once

#include "model/line/velu.h"

enum { MAX_DESCENT_STEPS = 2 };

static const struct {
  velu_kernel down;
  velu_kernel up;
} DESCENT[MAX_DESCENT_STEPS] = DESCENT_ELEMENTS;

// For a point of odd order.
XL_INLINE void descend(ratio *x, ratio *y) {
  for (int i = 0; i < DESCENT_STEPS; i++) {
    velu_step(x, y, &DESCENT[i].down);
  }
}

// Velu's formulas come back to a copy of the curve whose x is four times as large.
XL_INLINE void ascend(ratio *x) {
  for (int i = DESCENT_STEPS - 1; i >= 0; i--) {
    velu_step(x, nullptr, &DESCENT[i].up);
    fe_add(&x->den, &x->den, &x->den);
    fe_add(&x->den, &x->den, &x->den);
    fe_carry(&x->den, &x->den);
  }
}
