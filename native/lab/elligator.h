// The bare inverse of Elligator 2, for the lab.
#pragma once

#include "lab/lab.h"
#include "model/line/elligator.h"

// The formula also has roots for an x on the twist, but those decode to another point.
static xl_mask lab_elligator_inverse(xl_encoded *encoded, xl_bytes key, xl_mask branch) {
  fe given;
  if (!decode_key(&given, key)) {
    return XL_FALSE;
  }
  ratio x = {given, FE_ONE};
  fe root;
  line_to_cubic(&x);
  const xl_mask exists = elligator_inverse(&root, &x, branch) & ~fe_is_zero(&x.den);
  fe_encode(encoded->bytes, &root);

  xl_encoded revealed;
  fe decoded;
  reveal(&revealed, encoded->bytes);
  fe_decode(&decoded, revealed.bytes);
  return exists & fe_equals(&decoded, &given);
}
