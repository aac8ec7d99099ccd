// The group law of y^2 + xy = x^3 + x^2 + b in lambda coordinates, where a point is x and
// lambda = x + y / x. The formulas are those of Oliveira, Lopez, Aranha and Rodriguez-Henriquez.
// Only the point of order 2 has x = 0, and it is outside the subgroup.
#pragma once

#include "field/binary/pair.h"
#include "field/ratio.h"

// (X / Z, L / Z). The identity is anything with Z = 0.
typedef struct {
  fe x;
  fe lambda;
  fe z;
} point;

typedef point addend;

typedef struct {
  fe x;
  fe lambda;
} entry;

#define HAS_UNIFIED_ADDITION 0
#define HAS_CO_Z 0
#include "model/multiply/law.h"

static const entry GENERATOR = BINARY_GENERATOR;

XL_INLINE void point_from_entry(point *r, const entry *a) { *r = (point){a->x, a->lambda, FE_ONE}; }

XL_LOCAL void point_set_identity(point *r) { *r = (point){FE_ONE, FE_ONE, FE_ZERO}; }

XL_LOCAL void point_set_generator(point *r) { point_from_entry(r, &GENERATOR); }

// The negative of (x, lambda) is (x, lambda + 1).
XL_LOCAL void point_negate_if(point *r, xl_mask condition) {
  fe negated;
  fe_add(&negated, &r->lambda, &r->z);
  fe_copy_if(&r->lambda, &negated, condition);
}

XL_LOCAL void entry_negate_if(entry *r, xl_mask condition) { fe_add_bit(&r->lambda, condition); }

XL_LOCAL void addend_from_point(addend *r, const point *a) { *r = *a; }

// 4M + 4S. With T = L^2 + LZ + Z^2: X' = T^2, Z' = T Z^2, L' = (XZ)^2 + T LZ + X' + Z'.
XL_OUTLINE void double_once(point *p) {
  fe xz;
  fe lz;
  fe z_squared;
  fe t;
  fe_mul_pair(&lz, &p->lambda, &p->z, &xz, &p->x, &p->z);
  fe_sqr_pair(&t, &p->lambda, &z_squared, &p->z);
  fe_add(&t, &t, &z_squared);
  fe_add(&t, &t, &lz);
  fe_mul_pair_add_sqr(&p->lambda, &t, &lz, &xz, &p->z, &t, &z_squared);
  fe_sqr(&p->x, &t);
  fe_add(&p->lambda, &p->lambda, &p->z);
  fe_add(&p->lambda, &p->lambda, &p->x);
}

XL_LOCAL void point_double(point *r, unsigned times) {
  for (unsigned i = 0; i < times; i++) {
    double_once(r);
  }
}

// The same for Z = 1, in 1M + 3S.
XL_OUTLINE void double_entry(point *r, const entry *a) {
  fe_sqr(&r->z, &a->lambda);
  fe_add(&r->z, &r->z, &a->lambda);
  fe_add_bit(&r->z, 1);
  fe_sqr(&r->x, &r->z);
  fe_mul_add_sqr(&r->lambda, &r->z, &a->lambda, &a->x);
  fe_add(&r->lambda, &r->lambda, &r->z);
  fe_add(&r->lambda, &r->lambda, &r->x);
}

// Adds (x : lambda : z) in 11M + 2S, or in 8M + 2S if `z` is nullptr for an affine point. Neither
// point may be the identity. Opposite points give the identity. Equal points give nonsense, and
// then the result is true: no other two points of the subgroup have the same lambda.
XL_OUTLINE xl_mask add_chord(point *p, const fe *x, const fe *lambda, const fe *z) {
  fe ours = p->x;
  fe theirs;
  fe lambda_sum;
  if (z == nullptr) {
    fe_mul_pair(&lambda_sum, lambda, &p->z, &theirs, x, &p->z);
    fe_add(&lambda_sum, &lambda_sum, &p->lambda);
  } else {
    fe_mul_add_mul(&lambda_sum, lambda, &p->z, &p->lambda, z);
    fe_mul_pair(&ours, &ours, z, &theirs, x, &p->z);
  }

  fe x_sum_squared;
  fe scale;
  fe_add(&x_sum_squared, &ours, &theirs);
  fe_sqr(&x_sum_squared, &x_sum_squared);
  fe_mul_pair(&ours, &ours, &lambda_sum, &theirs, &theirs, &lambda_sum);
  fe_mul_pair(&scale, &x_sum_squared, &lambda_sum, &p->x, &ours, &theirs);
  if (z != nullptr) {
    fe_mul(&scale, &scale, z);
  }
  fe_add(&theirs, &theirs, &x_sum_squared);
  fe_add(&p->lambda, &p->lambda, &p->z);
  fe_mul_pair_add_sqr(&p->lambda, &p->lambda, &scale, &theirs, &p->z, &p->z, &scale);
  return fe_is_zero(&lambda_sum);
}

XL_LOCAL void point_add_distinct(point *r, const addend *a) {
  add_chord(r, &a->x, &a->lambda, &a->z);
}

XL_LOCAL void point_add_distinct_entry(point *r, const entry *a) {
  add_chord(r, &a->x, &a->lambda, nullptr);
}

XL_LOCAL void point_add_entry(point *r, const entry *a) {
  const xl_mask was_identity = fe_is_zero(&r->z);
  point alone;
  point twice;
  point_from_entry(&alone, a);
  double_entry(&twice, a);
  xl_copy_if(r, &twice, sizeof *r, add_chord(r, &a->x, &a->lambda, nullptr));
  xl_copy_if(r, &alone, sizeof *r, was_identity);
}

XL_LOCAL void point_add_vartime(point *r, const addend *a, bool subtract) {
  point term = *a;
  if (fe_is_zero(&term.z)) {
    return;
  }
  point_negate_if(&term, xl_mask_from_bit(subtract));
  if (fe_is_zero(&r->z)) {
    *r = term;
  } else if (add_chord(r, &term.x, &term.lambda, &term.z)) {
    *r = term;
    double_once(r);
  }
}

XL_LOCAL void point_add_entry_vartime(point *r, const entry *a, bool subtract) {
  entry term = *a;
  fe_add_bit(&term.lambda, subtract);
  if (fe_is_zero(&r->z)) {
    point_from_entry(r, &term);
  } else if (add_chord(r, &term.x, &term.lambda, nullptr)) {
    double_entry(r, &term);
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
    fe_times(&r[i].x, &points[i].x, &inverses[i]);
    fe_times(&r[i].lambda, &points[i].lambda, &inverses[i]);
  }
}
