#include "abi/request.h"

enum { LENGTH_BYTES = 4, MAX_CONTEXT_BYTES = 255 };

xl_bytes xl_take(xl_request *request) {
  xl_bytes *input = &request->input;
  if (input->length < LENGTH_BYTES || xl_load32_le(input->data) > input->length - LENGTH_BYTES) {
    request->is_malformed = true;
    return (xl_bytes){input->data, 0};
  }
  xl_bytes field = {input->data + LENGTH_BYTES, xl_load32_le(input->data)};
  input->data += LENGTH_BYTES + field.length;
  input->length -= LENGTH_BYTES + field.length;
  return field;
}

void xl_reply(xl_request *request, uint64_t verdict, const void *payload, size_t payload_bytes) {
  if (request->is_malformed || request->output_room <= payload_bytes) {
    request->is_malformed = true;
    return;
  }
  const uint8_t kept = (uint8_t)xl_mask_if_zero(verdict);
  const uint8_t *from = payload;
  uint8_t *to = request->output;
  *to++ = (uint8_t)verdict;
  for (size_t i = 0; i < payload_bytes; i++) {
    to[i] = from[i] & kept;
  }
  request->output += 1 + payload_bytes;
  request->output_room -= 1 + payload_bytes;
}

uint8_t xl_take_options(xl_request *request, xl_signature_options *options) {
  const xl_curve *curve = request->curve;
  xl_bytes flag_field = xl_take(request);
  xl_bytes context = xl_take(request);
  if (flag_field.length != 1 || context.length > MAX_CONTEXT_BYTES) {
    request->is_malformed = true;
  }
  const uint8_t flags = request->is_malformed ? 0 : flag_field.data[0];
  *options = (xl_signature_options){
      .context = context,
      .hash = curve->hash,
      .is_prehashed = (flags & XL_PREHASHED) != 0,
      .wants_low_s = (flags & XL_LOW_S) != 0,
  };
  for (int i = 0; i < XL_HASH_CHOICES; i++) {
    if ((flags & (XL_SHA256 << i)) != 0 && curve->signatures->hashes[i] != nullptr) {
      options->hash = curve->signatures->hashes[i];
    }
  }
  return flags;
}
