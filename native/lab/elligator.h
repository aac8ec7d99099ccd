// The bare inverse of Elligator 2, for the lab.
#pragma once

#include "lab/lab.h"
#include "model/line/elligator.h"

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
