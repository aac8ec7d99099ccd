// The lab's entry for a Kummer line, with the paper's way back to the Legendre curve.
#pragma once

#include "lab/elligator.h"
#include "lab/line.h"

static void cubic_value(fe *r, const fe *x) {
  quadratic_form(r, &(ratio){*x, FE_ONE}, &CUBIC_A2, &CUBIC_A4);
  fe_times(r, r, x);
}

// The affine X of [k]P on the Legendre curve. Returns false for the identity.
static xl_mask legendre_x(fe *r, const fe *t, const xl_int *k) {
  ratio x;
  ladder(&x, t, k, ORDER_BITS, nullptr);
  line_to_cubic(&x);
  fe_invert(r, &x.den);
  fe_times(r, r, &x.num);
  return ~fe_is_zero(&x.den);
}

// Karati and Sarkar, section 2.9. With Q = [k]P and R = [k + 1]P,
// 2 yP yQ = f(xQ) + f(xP) - (xQ - xP)^2 (xP + xQ + xR + a2). If R is the identity, Q is -P.
static xl_mask legendre_multiply(xl_encoded *xy, const xl_int *k, const uint8_t *x_bytes,
                                 const uint8_t *y_bytes) {
  fe x;
  fe y;
  fe y_squared;
  fe sum;
  xl_mask is_fine = fe_decode(&x, x_bytes) & fe_decode(&y, y_bytes) & ~fe_is_zero(&y);
  fe_times(&y_squared, &y, &y);
  cubic_value(&sum, &x);
  is_fine &= fe_equals(&sum, &y_squared);

  ratio t = {x, FE_ONE};
  line_from_cubic(&t);
  fe_invert(&t.den, &t.den);
  fe_times(&t.num, &t.num, &t.den);
  fe result_x;
  fe next_x;
  xl_int next;
  xl_int_add(&next, k, &(xl_int){{1}});
  is_fine &= legendre_x(&result_x, &t.num, k);
  xl_mask has_next = legendre_x(&next_x, &t.num, &next);

  fe gap;
  fe result_y;
  fe_sub(&gap, &result_x, &x);
  fe_times(&gap, &gap, &gap);
  fe_add(&sum, &x, &result_x);
  fe_add(&sum, &sum, &next_x);
  fe_add(&sum, &sum, &CUBIC_A2);
  fe_times(&gap, &gap, &sum);
  cubic_value(&result_y, &result_x);
  fe_add(&result_y, &result_y, &y_squared);
  fe_sub(&result_y, &result_y, &gap);
  fe_add(&sum, &y, &y);
  fe_invert(&sum, &sum);
  fe_times(&result_y, &result_y, &sum);
  fe_negate(&y, &y);
  fe_copy_if(&result_y, &y, ~has_next);
  fe_encode(xy->bytes, &result_x);
  fe_encode(xy->bytes + FE_BYTES, &result_y);
  return is_fine;
}

static const xl_lab_method METHODS[] = {{"ladder", XL_LAB_MULTIPLY, true, run_ladder}};

const xl_lab INSTANCE_LAB = {
    .methods = METHODS,
    .method_count = XL_COUNT(METHODS),
    .has_order_n_vartime = has_order_n_vartime,
    .legendre_multiply = legendre_multiply,
    .elligator_inverse = lab_elligator_inverse,
};
