// What the lab offers on every curve whose points travel as x alone.
#pragma once

#include "lab/lab.h"
#include "model/line/keys.h"

static const fe GENERATOR_X = LINE_GENERATOR;

static bool lab_decode(fe *x, xl_bytes encoded) {
  *x = GENERATOR_X;
  return encoded.length == 0 || decode_key(x, encoded);
}

static xl_mask encode_result(xl_encoded *encoded, const ratio *result) {
  encode_ratios(encoded, result, 1);
  return ~line_is_identity(result);
}

// The ladder runs on k plus a multiple of n that may fix the scalar's length.
static xl_mask run_ladder(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  static const xl_int PADDING = LAB_LADDER_PADDING;
  fe x;
  if (!lab_decode(&x, input->point)) {
    return XL_FALSE;
  }
  xl_int padded;
  ratio result;
  xl_int_add(&padded, &input->k1, &PADDING);
  ladder(&result, &x, &padded, LAB_LADDER_BITS, counts);
  return encode_result(encoded, &result);
}

static bool has_order_n_vartime(xl_bytes encoded) {
  fe x;
  ratio multiple;
  if (!is_valid_key_vartime(encoded) || !decode_key(&x, encoded)) {
    return false;
  }
  ladder(&multiple, &x, &ORDER.value, ORDER_BITS, nullptr);
  return line_is_identity(&multiple);
}
