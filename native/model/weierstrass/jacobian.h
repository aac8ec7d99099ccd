// Short Weierstrass curves in Jacobian coordinates: the parts that do not depend on a. The curve's
// own header adds doubling and the complete addition.
#pragma once

#include "field/ratio.h"

// (X / Z^2, Y / Z^3), with magnitudes 3, 2 and 1. The identity has Z = 0.
typedef struct {
  fe x;
  fe y;
  fe z;
} point;

typedef struct {
  fe x;
  fe y;
} XL_VECTOR_ALIGNED entry;

typedef struct {
  entry xy;
  fe z;
  fe z_squared;
  fe z_cubed;
} XL_VECTOR_ALIGNED addend;

#define HAS_UNIFIED_ADDITION 0
#define HAS_CO_Z 1
#include "model/multiply/law.h"

static const point GENERATOR = WEIERSTRASS_GENERATOR;

XL_LOCAL void point_set_identity(point *r) { *r = (point){FE_ONE, FE_ONE, FE_ZERO}; }

XL_LOCAL void point_set_generator(point *r) { *r = GENERATOR; }

XL_LOCAL void point_negate_if(point *r, xl_mask condition) { fe_negate_if(&r->y, condition); }

XL_INLINE void entry_negate_if(entry *r, xl_mask condition) { fe_negate_if(&r->y, condition); }

XL_OUTLINE void point_copy_if(point *r, const point *a, xl_mask condition) {
  fe_copy_if(&r->x, &a->x, condition);
  fe_copy_if(&r->y, &a->y, condition);
  fe_copy_if(&r->z, &a->z, condition);
}

XL_LOCAL void addend_from_point(addend *r, const point *a) {
  r->xy = (entry){a->x, a->y};
  r->z = a->z;
  fe_times(&r->z_squared, &a->z, &a->z);
  fe_times(&r->z_cubed, &r->z_squared, &a->z);
}

// For magnitude 1. The result has magnitude 3, or 4 in GF(p^2).
XL_INLINE void three_halves(fe *r, const fe *a) {
  fe half;
  fe_halve(&half, a);
  fe_add(r, a, &half);
}

// Both points over one denominator: the first is (u, s), and the second is (u + h, s + r).
typedef struct {
  fe z_squared; // of the first point
  fe u;         // magnitude 3
  fe s;         // 2
  fe h;         // 4
  fe r;         // 3
} chord;

// `projective` is the addend that holds `xy`, or nullptr if that is affine.
XL_INLINE void chord_between(chord *c, const point *p, const entry *xy, const addend *projective) {
  fe_sqr_and_mul(&c->z_squared, &p->z, &c->r, &xy->y, &p->z);
  if (projective == nullptr) {
    c->u = p->x;
    c->s = p->y;
  } else {
    fe_mul_pair(&c->u, &p->x, &projective->z_squared, &c->s, &p->y, &projective->z_cubed);
  }
  fe_mul_pair(&c->h, &xy->x, &c->z_squared, &c->r, &c->r, &c->z_squared);
  fe_sub(&c->h, &c->h, &c->u);
  fe_sub(&c->r, &c->r, &c->s);
}

// add-1998-cmo-2: 11M + 3S, or 8M + 3S for an affine point. Z is 0 in every exceptional case.
XL_OUTLINE void add_distinct(point *p, const entry *xy, const addend *projective) {
  chord c;
  fe h_squared;
  fe h_cubed;
  chord_between(&c, p, xy, projective);
  fe_sqr_pair(&h_squared, &c.h, &p->x, &c.r);
  fe_mul_pair(&h_cubed, &h_squared, &c.h, &c.u, &c.u, &h_squared);
  fe_sub(&p->x, &p->x, &h_cubed);
  fe_mul_pair(&p->z, &p->z, &c.h, &c.s, &c.s, &h_cubed);
  fe_sub(&p->x, &p->x, &c.u);
  fe_sub(&p->x, &p->x, &c.u);
  fe_carry(&p->x, &p->x);
  fe_sub(&c.u, &c.u, &p->x);
  if (projective == nullptr) {
    fe_mul(&p->y, &c.u, &c.r);
  } else {
    fe_mul_pair(&p->y, &c.u, &c.r, &p->z, &p->z, &projective->z);
  }
  fe_sub(&p->y, &p->y, &c.s);
}

// For any two points, in constant time.
XL_OUTLINE void add_complete(point *p, const entry *xy, const addend *projective);

XL_OUTLINE void add_vartime(point *p, const entry *xy, const addend *projective, bool subtract) {
  const point before = *p;
  entry signed_xy = *xy;
  if (subtract) {
    fe_negate(&signed_xy.y, &xy->y);
  }
  add_distinct(p, &signed_xy, projective);
  if (fe_is_zero(&p->z)) {
    *p = before;
    add_complete(p, &signed_xy, projective);
  }
}

XL_LOCAL void point_add_entry(point *r, const entry *a) { add_complete(r, a, nullptr); }

XL_LOCAL void point_add_distinct(point *r, const addend *a) { add_distinct(r, &a->xy, a); }

XL_LOCAL void point_add_distinct_entry(point *r, const entry *a) { add_distinct(r, a, nullptr); }

XL_LOCAL void point_add_vartime(point *r, const addend *a, bool subtract) {
  add_vartime(r, &a->xy, a, subtract);
}

XL_LOCAL void point_add_entry_vartime(point *r, const entry *a, bool subtract) {
  add_vartime(r, a, nullptr, subtract);
}

// The same points, once their Z is multiplied by `factor`.
XL_OUTLINE void rescale(entry *entries, size_t count, const fe *factor) {
  fe square;
  fe cube;
  fe_times(&square, factor, factor);
  fe_times(&cube, &square, factor);
  for (size_t i = 0; i < count; i++) {
    fe_mul_pair(&entries[i].x, &entries[i].x, &square, &entries[i].y, &entries[i].y, &cube);
  }
}

// The identity becomes (0, 0).
XL_OUTLINE void entries_from_points(entry *r, const point *points, size_t count) {
  fe inverses[MAX_SHARED_INVERSIONS];
  for (size_t i = 0; i < count; i++) {
    inverses[i] = points[i].z;
  }
  fe_invert_each(inverses, count);
  for (size_t i = 0; i < count; i++) {
    r[i] = (entry){points[i].x, points[i].y};
    rescale(&r[i], 1, &inverses[i]);
  }
}
