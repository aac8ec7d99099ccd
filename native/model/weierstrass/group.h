// The group of a Weierstrass curve of prime order.
#pragma once

#include "model/multiply/double.h"
#include "model/weierstrass/exchange.h"

static void x_denominator(fe *r, const point *p) { fe_times(r, &p->z, &p->z); }

static void combine_vartime(point *r, const xl_int *a, const point *key, const xl_int *b) {
#ifdef HAS_WIDE_LANES
  // In lanes, two constant-time multiplications are faster than one interleaved sum.
  unsigned_point base = {.x = key->x};
  fe_times(&base.y_squared, &key->y, &key->y);
  ladder(r, &base, b);
  fe_times(&r->z, &r->z, &key->y);
  add_generator_multiple_vartime(r, a);
#else
  double_multiply_vartime(r, a, key, b, nullptr);
#endif
}

#include "model/sec1/group.h"
