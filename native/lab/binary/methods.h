// The lab's entry for a binary curve.
#pragma once

#include "lab/binary/affine.h"
#include "lab/binary/operations.h"
#include "lab/lab.h"
#include "model/binary/group.h"

// Finds [k]P from the ladder's pair. A sum has x' = x x1 (lambda + lambda1) / (x + x1)^2, which
// gives the lambda1 of [k]P unless [k + 1]P is the identity.
static void recover_point(point *r, const ladder_pair *pair, const entry *p) {
  fe scale;
  fe x_sum;
  fe_times(&scale, &pair->high.den, &pair->low.num);
  fe_times(&scale, &scale, &p->x);
  fe_times(&r->x, &scale, &pair->low.num);
  fe_times(&r->z, &scale, &pair->low.den);
  fe_times(&x_sum, &p->x, &pair->low.den);
  fe_add(&x_sum, &x_sum, &pair->low.num);
  fe_sqr_times(&x_sum, &x_sum, 1);
  fe_mul_add_mul(&r->lambda, &p->lambda, &r->z, &pair->high.num, &x_sum);

  point negative;
  point_from_entry(&negative, p);
  point_negate_if(&negative, XL_TRUE);
  xl_copy_if(r, &negative, sizeof *r, fe_is_zero(&pair->high.den));
}

typedef void chain(point *r, const entry *p, const xl_lab_input *input, xl_counts *counts);

static void by_ladder(point *r, const entry *p, const xl_lab_input *input, xl_counts *counts) {
  ladder_pair pair;
  ladder(&pair, &p->x, &input->k1, counts);
  recover_point(r, &pair, p);
}

// Algorithm 4.12.
static void by_wnaf_vartime(point *r, const entry *p, const xl_lab_input *input,
                            xl_counts *counts) {
  point base;
  term only;
  point_from_entry(&base, p);
  term_init_vartime(&only, &base, &input->k1, counts);
  interleave_vartime(r, nullptr, 0, &only, 1, counts);
}

static void by_halve_rl_vartime(point *r, const entry *p, const xl_lab_input *input,
                                xl_counts *counts) {
  halve_and_add_vartime(r, p, &input->k1, counts);
}

static void by_halve_lr_vartime(point *r, const entry *p, const xl_lab_input *input,
                                xl_counts *counts) {
  halve_left_to_right_vartime(r, nullptr, p, &input->k1, counts);
}

static void by_interleave_vartime(point *r, const entry *p, const xl_lab_input *input,
                                  xl_counts *counts) {
  point other;
  point_from_entry(&other, p);
  double_multiply_vartime(r, &input->k1, &other, &input->k2, counts);
}

static void by_interleave_halve_vartime(point *r, const entry *p, const xl_lab_input *input,
                                        xl_counts *counts) {
  halve_left_to_right_vartime(r, &input->k1, p, &input->k2, counts);
}

static xl_mask run_chain(chain *compute, xl_encoded *encoded, xl_counts *counts,
                         const xl_lab_input *input) {
  entry base = GENERATOR;
  point result;
  if (input->point.length > 0 && !decode_point_vartime(&base, input->point)) {
    return XL_FALSE;
  }
  compute(&result, &base, input, counts);
  encode_points(encoded, &result, 1);
  return ~fe_is_zero(&result.z);
}

// Defines run_NAME, which wraps by_NAME in decoding and encoding.
#define RUNNER(name)                                                                               \
  static xl_mask run_##name(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {   \
    return run_chain(by_##name, encoded, counts, input);                                           \
  }

RUNNER(ladder)
RUNNER(wnaf_vartime)
RUNNER(halve_rl_vartime)
RUNNER(halve_lr_vartime)
RUNNER(interleave_vartime)
RUNNER(interleave_halve_vartime)

static const xl_lab_method METHODS[] = {
    {"ladder", XL_LAB_MULTIPLY, true, run_ladder},
    {"wnaf", XL_LAB_MULTIPLY, false, run_wnaf_vartime},
    {"halve-rl", XL_LAB_MULTIPLY, false, run_halve_rl_vartime},
    {"halve-lr", XL_LAB_MULTIPLY, false, run_halve_lr_vartime},
    {"interleave", XL_LAB_MULTIPLY_ADD, false, run_interleave_vartime},
    {"interleave-halve", XL_LAB_MULTIPLY_ADD, false, run_interleave_halve_vartime},
};

const xl_lab INSTANCE_LAB = {
    .methods = METHODS,
    .method_count = XL_COUNT(METHODS),
    .has_order_n_vartime = is_valid_key_vartime,
    .field_operation = field_operation,
};
