// The group of a Weierstrass curve of prime order.
#pragma once

#include "model/multiply/double.h"
#include "model/weierstrass/exchange.h"

static void x_denominator(fe *r, const point *p) { fe_times(r, &p->z, &p->z); }

static void combine_vartime(point *r, const xl_int *a, const point *key, const xl_int *b) {
  double_multiply_vartime(r, a, key, b, nullptr);
}

#include "model/sec1/group.h"
