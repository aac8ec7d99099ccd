// multiply_x by a fixed window. The table starts from the tangent with Z = y, so its entries share
// a Z of which only the square is known. That is all that doubling and the result need.
#pragma once

#include "model/multiply/window.h"
#include "model/weierstrass/minus_three.h"

typedef struct {
  entry entries[WINDOW_ENTRIES];
  fe z_squared;
  // The entries are affine on a curve whose a is -3 Z^4, and this is -a / 2.
  fe tangent_term;
} shared_z_table;

// The odd multiples of either point above x.
XL_OUTLINE void build_shared_z_table(shared_z_table *r, const unsigned_point *base) {
  co_z_chord tangent;
  fe slope;
  entry step;
  tangent_above(&tangent.p, &slope, base);
  tangent.q_x = tangent.p.x;
  r->entries[0] = tangent.p;
  co_z_finish(&step, &tangent, &slope);

  fe gaps[WINDOW_ENTRIES];
  fe z = FE_ONE; // over y
  co_z_progression(r->entries, gaps, &step, WINDOW_ENTRIES);
  align_progression(r->entries, gaps, &z, WINDOW_ENTRIES);
  fe_times(&z, &z, &z);
  fe_times(&r->z_squared, &z, &base->y_squared);
  three_halves(&r->tangent_term, &r->z_squared);
  fe_times(&r->tangent_term, &r->tangent_term, &r->z_squared);
}

// At least one doubling on the table's curve, in the modified Jacobian coordinates of Cohen, Miyaji
// and Ono (1998), scaled so that Z3 = YZ. Each takes 4M + 4S, and the first 2S more.
XL_OUTLINE void double_on_table_curve(point *r, unsigned times, const shared_z_table *table) {
  fe a_term; // Z^4 at first, and then -a Z^4 / 2
  fe x_squared;
  fe y_squared;
  fe y_fourth;
  const fe *growth = &table->tangent_term;
  fe_sqr_pair(&a_term, &r->z, &y_squared, &r->y);
  fe_sqr_pair(&x_squared, &r->x, &a_term, &a_term);
  while (true) {
    fe slope; // magnitude 4
    fe beta;
    fe t;
    three_halves(&slope, &x_squared);
    fe_mul_pair(&a_term, &a_term, growth, &beta, &r->x, &y_squared);
    fe_sub(&slope, &slope, &a_term);
    fe_sqr_pair(&y_fourth, &y_squared, &r->x, &slope);
    fe_add(&t, &beta, &beta);
    fe_sub(&r->x, &r->x, &t);
    fe_sub(&beta, &beta, &r->x);
    fe_mul_pair(&r->z, &r->z, &r->y, &r->y, &slope, &beta);
    fe_sub(&r->y, &r->y, &y_fourth);
    if (--times == 0) {
      return;
    }
    growth = &y_fourth;
    fe_sqr_pair(&x_squared, &r->x, &y_squared, &r->y);
  }
}

// Only the last addition can meet equal points, and none meets opposite ones.
XL_OUTLINE void window_x(ratio *r, const unsigned_point *base, const xl_int *k) {
  shared_z_table table;
  build_shared_z_table(&table, base);
  window_digits digits;
  entry found;
  window_recode(&digits, k, WINDOW_BITS);
  look_up_digit(&found, table.entries, &digits, digits.count - 1, WINDOW_BITS);
  point sum = {found.x, found.y, FE_ONE};
  point twice = sum;
  for (unsigned i = digits.count - 1; i-- > 0;) {
    look_up_digit(&found, table.entries, &digits, i, WINDOW_BITS);
    double_on_table_curve(&sum, WINDOW_BITS, &table);
    if (i == 0) {
      twice = sum;
    }
    point_add_distinct_entry(&sum, &found);
  }
  double_on_table_curve(&twice, 1, &table);
  point_copy_if(&sum, &twice, fe_is_zero(&sum.z));
  x_beside_factor(r, &sum, &table.z_squared);
}

static void multiply_x(ratio *r, const unsigned_point *bases, const xl_int *k, size_t count) {
  for (size_t i = 0; i < count; i++) {
    window_x(&r[i], &bases[i], &k[i]);
  }
}
