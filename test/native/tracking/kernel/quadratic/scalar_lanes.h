// Stands in for native/kernel/quadratic/scalar_lanes.h. The parts of an element are already
// tracked, so this adds only where kernel/quadratic/contract.h asks more than the portable kernel.
#pragma once

XL_LOCAL void tracked_halve(fp2 *r, const fp2 *a) {
  fp2_halve(r, a);
  set_bounds(&r->re, 3, 1, 0);
  set_bounds(&r->im, 3, 1, 0);
}

XL_LOCAL void tracked_square(fp2 *r, const fp2 *a) {
  within(&a->re, MAX_OPERAND);
  fp2_sqr(r, a);
}

#define fp2_halve tracked_halve
#define fp2_sqr tracked_square

#include_next "kernel/quadratic/scalar_lanes.h"
