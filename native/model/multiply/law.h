// The group law that the multiplications in this folder are written against. A model defines the
// three types and these functions, then includes what it needs.
//
//   point    an accumulator
//   addend   a point made ready to be added, with no inversion
//   entry    an affine addend, for tables that are worth an inversion
//
// It also sets HAS_UNIFIED_ADDITION, if adding any two points costs no more than adding distinct
// ones, and HAS_CO_Z, if it has its own `odd_entries`.
//
// All points lie in the subgroup of order n.
#pragma once

#include "base/mask.h"
#include "model/counts.h"

XL_LOCAL void point_set_identity(point *r);
XL_LOCAL void point_set_generator(point *r);
XL_LOCAL void point_double(point *r, unsigned times);
XL_LOCAL void point_negate_if(point *r, xl_mask condition);

XL_LOCAL void addend_from_point(addend *r, const point *a);
// For points that are not equal, opposite or the identity.
XL_LOCAL void point_add_distinct(point *r, const addend *a);
// For any two points.
XL_LOCAL void point_add_vartime(point *r, const addend *a, bool subtract);

// At most MAX_SHARED_INVERSIONS points.
XL_LOCAL void entries_from_points(entry *r, const point *points, size_t count);
XL_LOCAL void entry_negate_if(entry *r, xl_mask condition);
XL_LOCAL void point_add_entry(point *r, const entry *a);
XL_LOCAL void point_add_distinct_entry(point *r, const entry *a);
XL_LOCAL void point_add_entry_vartime(point *r, const entry *a, bool subtract);
