// [a]G + [b]K for public values, the sum that EdDSA and ECDSA verification need.
#pragma once

#include "model/multiply/generator.h"
#include "model/multiply/interleave.h"

XL_LOCAL void double_multiply_vartime(point *r, const xl_int *a, const point *key, const xl_int *b,
                                      xl_counts *counts) {
  fixed_term generator;
  term key_term;
  generator_term_init_vartime(&generator, a);
  term_init_vartime(&key_term, key, b, counts);
  interleave_vartime(r, &generator, 1, &key_term, 1, counts);
}

// r += [a]G
XL_LOCAL void add_generator_multiple_vartime(point *r, const xl_int *a) {
  addend rest;
  addend_from_point(&rest, r);
  multiply_generator_vartime(r, a);
  point_add_vartime(r, &rest, false);
}

XL_LOCAL void double_multiply_prepared_vartime(point *r, const xl_int *a, const void *key_table,
                                               const xl_int *b) {
  multiply_prepared_vartime(r, key_table, b);
  add_generator_multiple_vartime(r, a);
}
