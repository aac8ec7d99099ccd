// The group of a Weierstrass curve of prime order.
#pragma once

#include "model/multiply/double.h"
#include "model/weierstrass/exchange.h"

static void x_denominator(fe *r, const point *p) { fe_times(r, &p->z, &p->z); }

#ifdef HAS_WIDE_LANES
// In lanes, two constant-time multiplications are faster than one interleaved sum. Up to four.
static void combine_each_vartime(point *r, const point *keys, const xl_relation *relations,
                                 size_t count) {
  unsigned_point bases[4] = {};
  xl_int scalars[4] = {};
  for (size_t i = 0; i < count; i++) {
    bases[i].x = keys[i].x;
    fe_times(&bases[i].y_squared, &keys[i].y, &keys[i].y);
    scalars[i] = relations[i].key_scalar;
  }
  ladders(r, bases, scalars, count);
  for (size_t i = 0; i < count; i++) {
    fe_times(&r[i].z, &r[i].z, &keys[i].y);
    add_generator_multiple_vartime(&r[i], &relations[i].base_scalar);
  }
}
#endif

static void combine_vartime(point *r, const point *key, const xl_relation *relation) {
#ifdef HAS_WIDE_LANES
  combine_each_vartime(r, key, relation, 1);
#else
  double_multiply_vartime(r, &relation->base_scalar, key, &relation->key_scalar, nullptr);
#endif
}

#include "model/sec1/group.h"
