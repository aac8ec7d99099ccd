// fp_dot for a kernel that has no fused form of it.
#pragma once

#include "kernel/contract.h"

XL_OUTLINE void fp_dot(fp *r, const fp *a, const fp *b, const fp *c, const fp *d) {
  fp first;
  fp_mul(&first, a, b);
  fp_mul(r, c, d);
  fp_add(r, r, &first);
  fp_carry(r, r);
}
