// The NUMS paper's three methods, on an Edwards or a Weierstrass curve. The includer defines
// `lab_decode`, which also stands G in for an empty point, and `lab_is_encodable`.
#pragma once

#include "lab/lab.h"
#include "model/multiply/double.h"

// For k < n, and the odd entries of a point.
XL_OUTLINE void window_multiply(point *r, const entry table[WINDOW_ENTRIES], const xl_int *k,
                                xl_counts *counts) {
  window_digits digits;
  window_recode(&digits, k, WINDOW_BITS);
  point_set_identity(r);
  for (unsigned i = digits.count; i-- > 0;) {
    add_digit(r, table, &digits, i, WINDOW_BITS);
    if (i > 0) {
      point_double(r, WINDOW_BITS);
    }
    xl_tally(counts, (xl_counts){.doublings = i > 0 ? WINDOW_BITS : 0, .additions = 1});
  }
}

static xl_mask encode_result(xl_encoded *encoded, const point *result) {
  encode_points(encoded, result, 1);
  return lab_is_encodable(result);
}

static xl_mask run_window(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  point base;
  point result;
  if (!lab_decode(&base, input->point)) {
    return XL_FALSE;
  }
  entry table[WINDOW_ENTRIES];
  odd_entries(table, &base, WINDOW_ENTRIES);
  tally_odd_multiples(counts, WINDOW_ENTRIES);
  window_multiply(&result, table, &input->k1, counts);
  return encode_result(encoded, &result);
}

static xl_mask run_comb(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  point result;
  comb_multiply(&result, get_base_comb(), &input->k1, BASE_BLOCKS, BASE_SPACING, counts);
  return encode_result(encoded, &result);
}

static xl_mask run_interleave_vartime(xl_encoded *encoded, xl_counts *counts,
                                      const xl_lab_input *input) {
  point other;
  point result;
  if (!lab_decode(&other, input->point)) {
    return XL_FALSE;
  }
  double_multiply_vartime(&result, &input->k1, &other, &input->k2, counts);
  return encode_result(encoded, &result);
}

static const xl_lab_method METHODS[] = {
    {"window", XL_LAB_MULTIPLY, true, run_window},
    {"comb", XL_LAB_MULTIPLY_BASE, true, run_comb},
    {"interleave", XL_LAB_MULTIPLY_ADD, false, run_interleave_vartime},
};
