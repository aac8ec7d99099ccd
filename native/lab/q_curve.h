// The lab's entry for the Q-curve: the four chains of Costello, Hisil and Smith, section 5.
#pragma once

#include "lab/elligator.h"
#include "lab/euclid.h"
#include "lab/line.h"
#include "model/endomorphism/psi.h"

typedef enum { DJB, AK, PRAC } chain_kind;

static xl_mask run_chain(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input,
                         chain_kind kind) {
  fe x;
  if (!lab_decode(&x, input->point)) {
    return XL_FALSE;
  }
  multiscalar k;
  ratio result;
  decompose(&k, &input->k1, &THEOREM_3);
  if (kind == DJB) {
    psi_chain(&result, &x, &k, counts);
  } else {
    ratio images[PSI_ROWS];
    psi_images(images, &x);
    ratio start[3] = {images[ROW_P], images[ROW_PSI], images[ROW_PSI_MINUS_ONE]};
    euclid_chain_vartime(&result, start, &k, kind == PRAC, counts);
  }
  return encode_result(encoded, &result);
}

static xl_mask run_djb(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  return run_chain(encoded, counts, input, DJB);
}

static xl_mask run_ak_vartime(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  return run_chain(encoded, counts, input, AK);
}

static xl_mask run_prac_vartime(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  return run_chain(encoded, counts, input, PRAC);
}

static const xl_lab_method METHODS[] = {
    {"ladder", XL_LAB_MULTIPLY, true, run_ladder},
    {"djb", XL_LAB_MULTIPLY, true, run_djb},
    {"ak", XL_LAB_MULTIPLY, false, run_ak_vartime},
    {"prac", XL_LAB_MULTIPLY, false, run_prac_vartime},
};

const xl_lab INSTANCE_LAB = {
    .methods = METHODS,
    .method_count = XL_COUNT(METHODS),
    .has_order_n_vartime = has_order_n_vartime,
    .elligator_inverse = lab_elligator_inverse,
};
