// Whether strict verification would take a key, from its y alone. A Jacobi symbol stands in for
// the square root.
#pragma once

#include "model/edwards/encoding.h"

// Doubles a point on its y: (y^2 + x^2) / (1 - d x^2 y^2). `x_squared` is that of the point before.
XL_LOCAL void double_y(ratio *y, ratio *x_squared) {
  ratio y_squared;
  fe t;
  fe_times(&y_squared.num, &y->num, &y->num);
  fe_times(&y_squared.den, &y->den, &y->den);
  x_squared_from(&x_squared->num, &x_squared->den, &y_squared);
  fe_times(&y->num, &y_squared.num, &x_squared->den);
  fe_times(&t, &y_squared.den, &x_squared->num);
  fe_add(&y->num, &y->num, &t);
  fe_times(&y->den, &y_squared.den, &x_squared->den);
  fe_times(&t, &y_squared.num, &x_squared->num);
  fe_times(&t, &t, &CURVE_D);
  fe_sub(&y->den, &y->den, &t);
}

// The sign of x does not matter: x = 0 has small order, and any other x has both signs.
static bool is_valid_key_vartime(xl_bytes key) {
  ratio y = {.den = FE_ONE};
  xl_mask is_odd;
  if (key.length != POINT_BYTES || !read_point(&y.num, &is_odd, key.data)) {
    return false;
  }
  ratio x_squared;
  fe product;
  double_y(&y, &x_squared);
  fe_times(&product, &x_squared.num, &x_squared.den);
  for (int i = 1; i < COFACTOR_DOUBLINGS; i++) {
    double_y(&y, &x_squared);
  }
  // Only the identity has y = 1.
  return !fe_equals(&y.num, &y.den) && fe_is_square_vartime(&product);
}
