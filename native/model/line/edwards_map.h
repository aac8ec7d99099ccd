// What a map between a cubic and an Edwards curve provides: birational.h or isogeny.h. Each also
// defines ROUND_TRIP, by which going to the Edwards curve and back multiplies a point.
#pragma once

#include "model/edwards/law.h"
#include "model/line/cubic.h"

// The cubic's x, from the lanes of a point. The identity gives a denominator of 0, never (0 : 0).
XL_LOCAL void x_from_coordinates(ratio *r, const fe c[4]);
// Not for the identity.
XL_LOCAL void cubic_from_point(cubic_point *r, const point *p);
// For a point of odd order.
XL_OUTLINE void point_from_cubic(point *r, const ratio *x, const ratio *y);

XL_LOCAL void x_from_point(ratio *r, const point *p) {
  fe c[4];
  fe4_unpack(c, &p->lanes);
  x_from_coordinates(r, c);
}
