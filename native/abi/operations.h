// The handlers behind enum xl_operation, and the generated registry that lists them. A wasm module
// links only the handlers that its curve lists.
#pragma once

#include "abi/request.h"

typedef void xl_handler(xl_request *request);

xl_handler xl_op_public_keys, xl_op_shared_secrets, xl_op_check_key, xl_op_hide, xl_op_reveal;
xl_handler xl_op_montgomery_public_key, xl_op_montgomery_secret_key;
xl_handler xl_op_expand_key, xl_op_sign, xl_op_sign_begin, xl_op_sign_commit, xl_op_sign_finish;
xl_handler xl_op_absorb, xl_op_lab;
xl_handler xl_op_prepare_key, xl_op_verify, xl_op_verify_each, xl_op_verify_begin,
    xl_op_verify_finish;

typedef struct {
  xl_curve curve;
  const char *kernel;
  // Whether the next instance is faster where vectors have half their width.
  bool needs_full_width;
  // XL_OPERATION_COUNT handlers, nullptr where the curve has no such operation.
  xl_handler *const *handlers;
  const void *lab;
} xl_instance;

// The instances of a curve are adjacent, fastest first.
extern const xl_instance xl_instances[];
extern const size_t xl_instance_count;

// The signature in progress at the start of the state. The caller owns those bytes, so the one
// field that indexes memory is checked.
XL_INLINE xl_signing *xl_resume(xl_request *request, const xl_signature_options *options) {
  xl_signing *signing = (xl_signing *)request->state;
  if (signing->hash.buffered >= options->hash->block_bytes) {
    request->is_malformed = true;
  }
  return signing;
}

static_assert(sizeof(xl_signing) <= XL_TABLE_OFFSET, "a prepared key follows the signature");
static_assert(XL_TABLE_OFFSET + XL_MAX_TABLE_BYTES <= XL_STATE_BYTES, "and ends in the state");
