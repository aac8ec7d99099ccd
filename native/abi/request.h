// One call's buffers. Every read and write goes through here, and so is bounds-checked.
#pragma once

#include "abi/xline.h"
#include "scheme/signature.h"

typedef struct {
  const xl_curve *curve;
  // The curve's entry in the lab, or nullptr.
  const void *lab;
  uint8_t *state;
  xl_bytes input;
  uint8_t *output;
  size_t output_room;
  // Set by the first read or write out of bounds. The call then fails.
  bool is_malformed;
} xl_request;

// The next field, or an empty one if the input is malformed.
xl_bytes xl_take(xl_request *request);

XL_INLINE bool xl_has_more(const xl_request *request) {
  return request->input.length > 0 && !request->is_malformed;
}

// Writes a record. The verdict may be secret.
void xl_reply(xl_request *request, uint64_t verdict, const void *payload, size_t payload_bytes);

XL_INLINE uint64_t xl_verdict_unless(xl_mask is_fine, enum xl_verdict refusal) {
  return ~is_fine & refusal;
}

XL_INLINE void xl_reply_bool(xl_request *request, bool is_fine, enum xl_verdict refusal) {
  xl_reply(request, is_fine ? XL_ACCEPTED : refusal, nullptr, 0);
}

// Takes the two fields of options, and returns the flags.
uint8_t xl_take_options(xl_request *request, xl_signature_options *options);
