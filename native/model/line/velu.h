// Isogenies of degree 2, by Velu's formulas (1971).
#pragma once

#include "field/ratio.h"

// The isogeny's kernel is (e, 0), and t is the cubic's derivative there.
typedef struct {
  fe e;
  fe t;
} velu_kernel;

// (x + t / (x - e), y (1 - t / (x - e)^2)). `y` may be nullptr. The numerator of x has magnitude 2
// at most, before and after. A denominator of 0 stays 0.
XL_OUTLINE void velu_step(ratio *x, ratio *y, const velu_kernel *kernel) {
  fe gap;
  fe term;
  fe_times(&gap, &x->den, &kernel->e);
  fe_sub(&gap, &x->num, &gap);
  fe_times(&term, &x->den, &x->den);
  fe_times(&term, &term, &kernel->t);
  fe_times(&x->num, &x->num, &gap);
  fe_add(&x->num, &x->num, &term);
  fe_times(&x->den, &x->den, &gap);
  if (y != nullptr) {
    fe_times(&gap, &gap, &gap);
    fe_times(&y->den, &y->den, &gap);
    fe_sub(&gap, &gap, &term);
    fe_times(&y->num, &y->num, &gap);
  }
}
