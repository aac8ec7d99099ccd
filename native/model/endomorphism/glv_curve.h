// A curve of Yi et al. as y^2 = x^3 + a x + b, with its two endomorphisms. The wire coordinate is
// that of the row's cubic, which has an x^2 term unless a is 0.
#pragma once

#include "model/chain/weierstrass.h"
#include "model/line/velu.h"

// The cubic's x is the wire's plus this.
static const fe WIRE_SHIFT = WIRE_SHIFT_ELEMENT;

// Phi is an isogeny of degree 2, and then multiplies x and y by constants. Where a is 0 it only
// multiplies x. Psi(x, y) = (psi_x conj(x), psi_y conj(y)).
static const struct {
  velu_kernel phi_kernel;
  fe phi_x;
  fe phi_y;
  fe psi_x;
  fe psi_y;
} MAPS = ENDOMORPHISM_ELEMENTS;

XL_LOCAL void line_to_cubic(ratio *r) {
  if (!HAS_ZERO_A) {
    fe shift;
    fe_times(&shift, &r->den, &WIRE_SHIFT);
    fe_add(&r->num, &r->num, &shift);
  }
}

XL_LOCAL void line_from_cubic(ratio *r) {
  if (!HAS_ZERO_A) {
    fe shift;
    fe_times(&shift, &r->den, &WIRE_SHIFT);
    fe_sub(&r->num, &r->num, &shift);
    fe_carry(&r->num, &r->num);
  }
}

// For a point of odd order.
XL_LOCAL void apply_phi(ratio *x, ratio *y) {
  if (!HAS_ZERO_A) {
    velu_step(x, y, &MAPS.phi_kernel);
    fe_times(&y->num, &y->num, &MAPS.phi_y);
  }
  fe_times(&x->num, &x->num, &MAPS.phi_x);
}

XL_OUTLINE void conjugate_and_scale(fe *x, fe *y, const fe *x_factor, const fe *y_factor) {
  fe_conjugate(x, x);
  fe_conjugate(y, y);
  fe_times(x, x, x_factor);
  fe_times(y, y, y_factor);
}

// On the numerators of x and y. Their denominators must be conjugated too, unless they are real.
XL_INLINE void apply_psi(fe *x, fe *y) { conjugate_and_scale(x, y, &MAPS.psi_x, &MAPS.psi_y); }
