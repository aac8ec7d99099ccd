// The x-line that the chains in this folder are written against. A curve's header defines the two
// operations. A point is (X : Z) on the cubic, and a result may alias an operand.
#pragma once

#include "field/ratio.h"

XL_INLINE void line_identity(ratio *r) { *r = (ratio){FE_ONE, FE_ZERO}; }

XL_LOCAL xl_mask line_is_identity(const ratio *a) { return fe_is_zero(&a->den); }

XL_OUTLINE void x_double(ratio *r, const ratio *p);

// `difference` is the affine x of p - q. Either operand may be the identity.
XL_OUTLINE void x_add(ratio *r, const ratio *p, const ratio *q, const fe *difference);
