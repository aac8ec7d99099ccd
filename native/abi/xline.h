// The whole interface of the core, for the addon and for wasm. It is re-entrant, checks every
// length, and never allocates, draws randomness or calls back.
//
// Input is a sequence of fields, each a 32-bit little-endian length and then its bytes. Output is
// one record for each input record: a verdict byte, then a payload of fixed size, which is all
// zeros unless the verdict is XL_ACCEPTED. The generator copies these enums to TypeScript.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// `{...}*` is a batch of records. `options` is two fields: a flags byte and a context.
enum xl_operation {
  XL_PUBLIC_KEYS = 0,    // {secret key}* -> point
  XL_SHARED_SECRETS = 1, // {secret key, public key}* -> shared secret
  XL_CHECK_KEY = 2,      // public key
  XL_HIDE = 3,           // secret key -> representative
  XL_REVEAL = 4,         // representative -> public key
  XL_EXPAND_KEY = 5,     // secret key -> signing key, which starts with the point
  XL_SIGN = 6,           // options, key, message -> signature
  XL_PREPARE_KEY = 7,    // options, public key -> table, for the caller to put at XL_TABLE_OFFSET
  XL_VERIFY = 8,         // options, signature, public key, message
  XL_VERIFY_EACH = 9,    // options, 16 random bytes an item, {signature, public key, message}*
  // A long message streams through the state: begin, absorb, [commit, absorb,] finish.
  XL_SIGN_BEGIN = 10,            // options, key
  XL_SIGN_COMMIT = 11,           // options, key
  XL_SIGN_FINISH = 12,           // options, key -> signature
  XL_VERIFY_BEGIN = 13,          // options, signature, public key
  XL_VERIFY_FINISH = 14,         // options, signature, public key
  XL_ABSORB = 15,                // options, part of the message
  XL_MONTGOMERY_PUBLIC_KEY = 16, // Edwards public key -> x25519 public key
  XL_MONTGOMERY_SECRET_KEY = 17, // Edwards secret key -> x25519 secret key
  XL_LAB = 18,                   // see lab/lab.h
  XL_OPERATION_COUNT = 19,
};

enum xl_flag {
  XL_EXPANDED = 1, // the key is a signing key from XL_EXPAND_KEY
  XL_PREPARED = 2, // the state holds the public key's table
  XL_ZIP215 = 4,
  XL_LOW_S = 8,
  XL_PREHASHED = 16, // the message is a digest
  XL_SHA256 = 32,    // in place of the curve's own hash
  XL_SHA384 = 64,
  XL_SHA512 = 128,
};

enum xl_verdict {
  XL_ACCEPTED = 0,
  XL_BAD_SECRET_KEY = 1,
  XL_BAD_PUBLIC_KEY = 2,
  XL_REJECTED = 3,    // no representative, a wrong signature, or a digest that cannot be signed
  XL_UNSUPPORTED = 4, // the lab has no such function or method for this curve
};

enum xl_error {
  XL_NO_SUCH_OPERATION = -1,
  XL_MALFORMED_CALL = -2,
  XL_NO_SUCH_CURVE = -3,
  XL_NO_SUCH_KERNEL = -4,
  XL_KERNEL_UNSUPPORTED = -5,
};

// An engine's scratch area is the state followed by room for input and output.
enum xl_layout {
  XL_STATE_ALIGNMENT = 64,
  XL_TABLE_OFFSET = 640,
  XL_STATE_BYTES = 24576,
  XL_TRANSFER_BYTES = 40960,
};

// Returns the fastest instance of a curve that this processor runs, or an xl_error. `kernel` is
// empty, or names the most advanced kernel to consider.
int32_t xl_find_instance(const char *curve, const char *kernel);

// nullptr if there is no such instance.
const char *xl_kernel_name(uint32_t instance);

// Returns the length of the output, or an xl_error. `state` belongs to the caller, who wipes it
// along with the input and output; it has XL_STATE_BYTES, aligned to XL_STATE_ALIGNMENT.
int32_t xl_call(uint32_t instance, uint32_t operation, uint8_t *state, const uint8_t *input,
                size_t input_bytes, uint8_t *output, size_t output_capacity);

// Erases memory in a way that the optimiser cannot drop.
void xl_erase(void *memory, size_t bytes);

// xl_call on a scratch area: the input follows the state, and the output follows the input.
int32_t xl_call_in_area(uint32_t instance, uint32_t operation, uint8_t *area, size_t input_bytes);

#ifdef __cplusplus
}
#endif
