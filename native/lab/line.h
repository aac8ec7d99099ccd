// What the lab offers on every Montgomery curve and Kummer line.
#pragma once

#include "lab/lab.h"
#include "model/line/elligator.h"

static const fe GENERATOR_X = LINE_GENERATOR;

static bool lab_decode(fe *x, xl_bytes encoded) {
  *x = GENERATOR_X;
  return encoded.length == 0 || decode_key(x, encoded);
}

static xl_mask encode_result(xl_encoded *encoded, const ratio *result) {
  encode_ratios(encoded, result, 1);
  return ~line_is_identity(result);
}

static xl_mask run_ladder(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  fe x;
  ratio result;
  if (!lab_decode(&x, input->point)) {
    return XL_FALSE;
  }
  ladder(&result, &x, &input->k1, ORDER_BITS, counts);
  return encode_result(encoded, &result);
}

static bool has_order_n_vartime(xl_bytes encoded) {
  fe x;
  ratio multiple;
  if (!is_valid_key_vartime(encoded) || !decode_key(&x, encoded)) {
    return false;
  }
  ladder(&multiple, &x, &ORDER.value, ORDER_BITS, NULL);
  return line_is_identity(&multiple);
}

static xl_mask lab_elligator_inverse(xl_encoded *encoded, xl_bytes key, xl_mask branch) {
  ratio x = {.den = FE_ONE};
  fe root;
  if (!decode_key(&x.num, key)) {
    return XL_FALSE;
  }
  line_to_cubic(&x);
  xl_mask exists = elligator_inverse(&root, &x, branch) & ~fe_is_zero(&x.den);
  fe_encode(encoded->bytes, &root);
  return exists;
}
