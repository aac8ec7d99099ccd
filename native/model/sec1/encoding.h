// The forms of a SEC 1 public key, for prime and binary curves alike.
#pragma once

#include "field/ratio.h"
#include "model/group.h"

enum { SEC1_EVEN = 2, SEC1_ODD = 3, SEC1_UNCOMPRESSED = 4 };

typedef struct {
  xl_int x;
  xl_int y;
  bool has_y;
  // Which of the two points, when there is no y.
  bool is_odd;
} sec1_key;

// Splits a key into its numbers. A bare x stands for either of its points, so only key exchange
// takes one. The hybrid forms 06 and 07 are refused.
XL_LOCAL bool sec1_parse(sec1_key *r, xl_bytes key, size_t field_bytes, bool takes_bare_x) {
  const uint8_t tag = key.length > field_bytes ? key.data[0] : 0;
  r->has_y = key.length == 1 + 2 * field_bytes && tag == SEC1_UNCOMPRESSED;
  r->is_odd = tag == SEC1_ODD;
  const bool is_compressed = key.length == 1 + field_bytes && (tag == SEC1_EVEN || tag == SEC1_ODD);
  const bool is_bare = key.length == field_bytes && takes_bare_x;
  if (!r->has_y && !is_compressed && !is_bare) {
    return false;
  }
  xl_int_from_be(&r->x, key.data + (is_bare ? 0 : 1), field_bytes);
  xl_int_from_be(&r->y, key.data + key.length - field_bytes, field_bytes);
  return true;
}

// Writes the compressed form followed by y, from which a caller can cut either form.
XL_LOCAL void sec1_write(xl_encoded *r, const xl_int *x, const xl_int *y, uint64_t odd_bit,
                         size_t field_bytes) {
  r->bytes[0] = (uint8_t)(SEC1_EVEN | (odd_bit & 1));
  xl_int_to_be(r->bytes + 1, field_bytes, x);
  xl_int_to_be(r->bytes + 1 + field_bytes, field_bytes, y);
}

// A shared secret is an x alone.
XL_LOCAL void sec1_write_secrets(xl_encoded *shared, const ratio *results, size_t count) {
  fe quotients[XL_GROUP_BATCH];
  divide_each(quotients, results, count);
  for (size_t i = 0; i < count; i++) {
    xl_int x;
    fe_to_int(&x, &quotients[i]);
    xl_int_to_be(shared[i].bytes, FE_BYTES, &x);
  }
}
