// The group law of -x^2 + y^2 = 1 + d x^2 y^2 in extended coordinates, four products at a time:
// Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited", sections 3.1, 3.3 and 4.2.
//
// Doubling never fails. Addition fails only if the sum or difference is a point at infinity. Those
// exist where d is a square and have even order, so points of odd order are always safe.
#pragma once

#include "field/ratio.h"

// (Y, X, Z, T), each one loose product, with x = X/Z, y = Y/Z and xy = T/Z.
typedef struct {
  fe4 lanes;
} point;

enum { LANE_Y, LANE_X, LANE_Z, LANE_T };

// (Y + X, Y - X, 2Z, 2dT), carried, of magnitude 2.
typedef struct {
  fe4 lanes;
} addend;

// An addend, with 2Z = 1 unless the kernel has vector lanes.
typedef addend entry;

#define HAS_UNIFIED_ADDITION 1
#define HAS_CO_Z 0
#include "model/multiply/law.h"

static const point IDENTITY = {EDWARDS_IDENTITY};
static const point GENERATOR = {EDWARDS_GENERATOR};
static const fe4 ADDEND_FACTORS = EDWARDS_ADDEND_FACTORS; // (1, 1, 1, 2d)

XL_LOCAL void point_set_identity(point *r) { *r = IDENTITY; }

XL_LOCAL void point_set_generator(point *r) { *r = GENERATOR; }

XL_LOCAL void point_from_ratios(point *r, const ratio *x, const ratio *y) {
  fe coordinates[4];
  fe_times(&coordinates[LANE_Y], &y->num, &x->den);
  fe_times(&coordinates[LANE_X], &x->num, &y->den);
  fe_times(&coordinates[LANE_Z], &x->den, &y->den);
  fe_times(&coordinates[LANE_T], &x->num, &y->num);
  fe4_pack(&r->lanes, coordinates);
}

// (Y + X, Y - X, Z, T), with Z taken once or twice.
XL_INLINE void sum_and_difference(fe4 *r, const point *a, int32_t z_factor) {
  fe4 neighbours;
  fe4_permute(&neighbours, &a->lanes, LANES(1, 0, 2, 3));
  fe4_combine(r, &neighbours, EVERY_LANE(1), &a->lanes, LANES(1, -1, z_factor - 1, 0));
  fe4_carry(r, r);
}

// Both formulas end in (Y, X, Z, T) = (HG, EF, GF, EH). `from` says which lanes hold H, E, G, F.
XL_INLINE void finish_point(point *r, fe4 *factors, lanes from, int32_t t_hint) {
  const int32_t h = from.lane[0];
  const int32_t e = from.lane[1];
  const int32_t g = from.lane[2];
  const int32_t f = from.lane[3];
  fe4 left;
  fe4 right;
  fe4_carry(factors, factors);
  fe4_permute(&left, factors, LANES(h, e, g, e));
  fe4_permute(&right, factors, LANES(g, f, f, h));
  fe4_mul(&r->lanes, &left, &right, LANES(LANE_PRODUCT, LANE_PRODUCT, LANE_PRODUCT, t_hint));
}

// 4S + 3M, and one more for T.
XL_INLINE void double_once(point *r, int32_t t_hint) {
  fe4 operands;
  fe4 other;
  fe4_permute(&operands, &r->lanes, LANES(LANE_Y, LANE_X, LANE_Y, LANE_Z));
  fe4_permute(&other, &r->lanes, EVERY_LANE(LANE_X));
  fe4_combine(&operands, &operands, EVERY_LANE(1), &other, LANES(0, 0, 1, 0));
  fe4_carry(&operands, &operands);
  fe4 squares; // (Y^2, X^2, (X + Y)^2, Z^2)
  fe4_sqr(&squares, &operands, EVERY_LANE(LANE_SQUARE));

  // H = Y^2 + X^2, G = Y^2 - X^2, E = (X + Y)^2 - H, F = 2Z^2 - G: magnitudes 2, 2, 3, 4.
  fe4_hadamard(&other, &squares);
  fe4_permute(&other, &other, LANES(0, 1, 0, 1));
  fe4_combine(&operands, &squares, LANES(0, 0, 1, 2), &other, LANES(1, 1, -1, -1));
  finish_point(r, &operands, LANES(0, 2, 1, 3), t_hint);
}

// With vector lanes, a product that a hint would skip is free, and one copy of a formula is enough.
LANE_FORMULA void point_double(point *r, unsigned times) {
  for (; times > (HAS_VECTOR_LANES ? 0 : 1); times--) {
    double_once(r, HAS_VECTOR_LANES ? LANE_PRODUCT : LANE_UNUSED);
  }
  if (!HAS_VECTOR_LANES) {
    double_once(r, LANE_PRODUCT);
  }
}

// 8M, or 7M for an entry.
XL_INLINE void add_lanes(point *r, const addend *a, int32_t z_hint) {
  fe4 terms;
  sum_and_difference(&terms, r, 1);
  fe4_mul(&terms, &terms, &a->lanes, LANES(LANE_PRODUCT, LANE_PRODUCT, z_hint, LANE_PRODUCT));
  fe4_hadamard(&terms, &terms);
  finish_point(r, &terms, LANES(0, 1, 2, 3), LANE_PRODUCT);
}

LANE_FORMULA void point_add(point *r, const addend *a) { add_lanes(r, a, LANE_PRODUCT); }

XL_LOCAL void point_add_entry(point *r, const entry *a) {
  if (HAS_VECTOR_LANES) {
    point_add(r, a);
  } else {
    add_lanes(r, a, LANE_BY_ONE);
  }
}

XL_LOCAL void point_add_distinct(point *r, const addend *a) { point_add(r, a); }

XL_LOCAL void point_add_distinct_entry(point *r, const entry *a) { point_add_entry(r, a); }

XL_OUTLINE void addend_from_point(addend *r, const point *a) {
  sum_and_difference(&r->lanes, a, 2);
  fe4_mul(&r->lanes, &r->lanes, &ADDEND_FACTORS,
          LANES(LANE_BY_ONE, LANE_BY_ONE, LANE_BY_ONE, LANE_PRODUCT));
  fe4_carry(&r->lanes, &r->lanes);
}

XL_INLINE void addend_negate(addend *r, const addend *a) {
  fe4_permute(&r->lanes, &a->lanes, LANES(1, 0, 2, 3));
  fe4_combine(&r->lanes, &r->lanes, LANES(1, 1, 1, -1), &r->lanes, EVERY_LANE(0));
}

XL_COMPACT void addend_negate_if(addend *r, xl_mask condition) {
  addend negated;
  addend_negate(&negated, r);
  xl_copy_if(r, &negated, sizeof negated, condition);
}

XL_INLINE void entry_negate_if(entry *r, xl_mask condition) { addend_negate_if(r, condition); }

XL_LOCAL void point_negate_if(point *r, xl_mask condition) {
  point negated;
  fe4_combine(&negated.lanes, &r->lanes, LANES(1, -1, 1, -1), &r->lanes, EVERY_LANE(0));
  xl_copy_if(r, &negated, sizeof negated, condition);
}

XL_OUTLINE const addend *signed_addend_vartime(addend *storage, const addend *a, bool negate) {
  if (!negate) {
    return a;
  }
  addend_negate(storage, a);
  return storage;
}

XL_LOCAL void point_add_vartime(point *r, const addend *a, bool subtract) {
  addend storage;
  point_add(r, signed_addend_vartime(&storage, a, subtract));
}

XL_LOCAL void point_add_entry_vartime(point *r, const entry *a, bool subtract) {
  entry storage;
  point_add_entry(r, signed_addend_vartime(&storage, a, subtract));
}

// The lanes of each addend over its 2Z.
XL_LOCAL void normalise_addends(fe r[][4], const addend *addends, size_t count) {
  fe inverses[MAX_SHARED_INVERSIONS];
  for (size_t i = 0; i < count; i++) {
    fe4_unpack(r[i], &addends[i].lanes);
    inverses[i] = r[i][LANE_Z];
  }
  fe_invert_each(inverses, count);
  for (size_t i = 0; i < count; i++) {
    for (int lane = 0; lane < 4; lane++) {
      fe_times(&r[i][lane], &r[i][lane], &inverses[i]);
    }
  }
}

// With vector lanes an affine entry would save nothing.
XL_LOCAL void entries_from_points(entry *r, const point *points, size_t count) {
  for (size_t i = 0; i < count; i++) {
    addend_from_point(&r[i], &points[i]);
  }
  if (!HAS_VECTOR_LANES) {
    fe affine[MAX_SHARED_INVERSIONS][4];
    normalise_addends(affine, r, count);
    for (size_t i = 0; i < count; i++) {
      fe4_pack(&r[i].lanes, affine[i]);
    }
  }
}

// Also false for (0 : 0 : 0 : 0), the value of a failed addition.
XL_LOCAL bool point_is_identity_vartime(const point *a) {
  fe c[4];
  fe4_unpack(c, &a->lanes);
  return (fe_is_zero(&c[LANE_X]) & fe_equals(&c[LANE_Y], &c[LANE_Z]) & ~fe_is_zero(&c[LANE_Z])) !=
         0;
}
