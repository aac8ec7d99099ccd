// One step of a window over GF(p^2): r = [2^doublings](r + a).
#pragma once

#include "model/edwards/law.h"

#if HAS_VECTOR_LANES

XL_INLINE void add_and_double(point *r, const addend *a, unsigned doublings) {
  point_add(r, a);
  point_double(r, doublings);
}

#else

// The formulas of model/edwards/law.h, one product at a time. This spares the copies that moving
// lanes costs without vectors, and every T but the last.
XL_INLINE void add_and_double(point *r, const addend *a, unsigned doublings) {
  fe *const c = r->lanes.lane;
  const fe *const other = a->lanes.lane;
  fe e;
  fe f;
  fe g;
  fe h;
  fe_add(&h, &c[LANE_Y], &c[LANE_X]);
  fe_sub(&e, &c[LANE_Y], &c[LANE_X]);
  fe_mul(&c[LANE_Y], &h, &other[LANE_Y]);
  fe_mul(&c[LANE_X], &e, &other[LANE_X]);
  fe_mul(&c[LANE_Z], &c[LANE_Z], &other[LANE_Z]);
  fe_mul(&c[LANE_T], &c[LANE_T], &other[LANE_T]);
  fe_add(&h, &c[LANE_Y], &c[LANE_X]);
  fe_sub(&e, &c[LANE_Y], &c[LANE_X]);
  fe_add(&g, &c[LANE_Z], &c[LANE_T]);
  fe_sub(&f, &c[LANE_Z], &c[LANE_T]);
  for (;; doublings--) {
    fe_mul(&c[LANE_Y], &h, &g);
    fe_mul(&c[LANE_X], &e, &f);
    fe_mul(&c[LANE_Z], &g, &f);
    if (doublings == 0) {
      break;
    }
    fe_add(&e, &c[LANE_Y], &c[LANE_X]);
    fe_sqr(&c[LANE_Y], &c[LANE_Y]);
    fe_sqr(&c[LANE_X], &c[LANE_X]);
    fe_sqr(&c[LANE_Z], &c[LANE_Z]);
    fe_sqr(&e, &e);
    fe_add(&h, &c[LANE_Y], &c[LANE_X]);
    fe_sub(&g, &c[LANE_Y], &c[LANE_X]);
    fe_add(&f, &c[LANE_Z], &c[LANE_Z]);
    fe_sub(&f, &f, &g);
    fe_sub(&e, &e, &h);
  }
  fe_mul(&c[LANE_T], &e, &h);
}

#endif
