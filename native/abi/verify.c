// Verification: single, prepared, in phases and in batches. Everything here is public.
#include "abi/operations.h"

enum { WEIGHT_BYTES = 16, MIN_COMBINED = 2 };

// Returns false for a signature of the wrong length.
static bool take_claim(xl_request *request, xl_claim *claim) {
  claim->signature = xl_take(request);
  claim->key = xl_take(request);
  return !request->is_malformed &&
         claim->signature.length == 2 * (size_t)request->curve->secret_bytes;
}

// Takes a signature, a key and a message. Returns false if the signature is already refuted.
static bool take_relation(xl_request *request, xl_relation *relation,
                          const xl_signature_options *options) {
  const xl_curve *curve = request->curve;
  xl_claim claim;
  bool has_right_length = take_claim(request, &claim);
  xl_bytes message = xl_take(request);
  if (!has_right_length) {
    return false;
  }
  xl_hash_state hash;
  curve->signatures->begin_verify(curve, &hash, &claim, options);
  xl_hash_update(options->hash, &hash, message.data, message.length);
  return curve->signatures->relate_vartime(curve, relation, &hash, &claim, options);
}

static bool relation_holds(const xl_request *request, const xl_relation *relation, uint8_t flags) {
  const void *table = (flags & XL_PREPARED) != 0 ? request->state + XL_TABLE_OFFSET : nullptr;
  return request->curve->lone_group->verify_vartime(relation, table, (flags & XL_ZIP215) != 0);
}

void xl_op_prepare_key(xl_request *request) {
  const xl_group *group = request->curve->lone_group;
  xl_signature_options options;
  uint8_t flags = xl_take_options(request, &options);
  uint8_t *table = request->state + XL_TABLE_OFFSET;
  bool is_valid = group->prepare_key_vartime(table, xl_take(request), (flags & XL_ZIP215) != 0);
  xl_reply(request, is_valid ? XL_ACCEPTED : XL_BAD_PUBLIC_KEY, table, group->table_bytes);
}

void xl_op_verify(xl_request *request) {
  xl_signature_options options;
  uint8_t flags = xl_take_options(request, &options);
  xl_relation relation;
  bool holds =
      take_relation(request, &relation, &options) && relation_holds(request, &relation, flags);
  xl_reply_bool(request, holds, XL_REJECTED);
}

void xl_op_verify_begin(xl_request *request) {
  const xl_curve *curve = request->curve;
  xl_signature_options options;
  xl_claim claim;
  xl_take_options(request, &options);
  bool has_right_length = take_claim(request, &claim);
  if (has_right_length) {
    curve->signatures->begin_verify(curve, &((xl_signing *)request->state)->hash, &claim, &options);
  }
  xl_reply_bool(request, has_right_length, XL_REJECTED);
}

void xl_op_verify_finish(xl_request *request) {
  const xl_curve *curve = request->curve;
  xl_signature_options options;
  uint8_t flags = xl_take_options(request, &options);
  xl_signing *signing = xl_resume(request, &options);
  xl_claim claim;
  xl_relation relation;
  bool holds =
      take_claim(request, &claim) &&
      curve->signatures->relate_vartime(curve, &relation, &signing->hash, &claim, &options) &&
      relation_holds(request, &relation, flags);
  xl_reply_bool(request, holds, XL_REJECTED);
}

// Returns false if the randomness has run out, which leaves the items to single checks.
static bool draw_weights(xl_int *weights, xl_bytes *randomness, size_t count) {
  if (randomness->length < count * WEIGHT_BYTES) {
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    xl_int_from_le(&weights[i], randomness->data, WEIGHT_BYTES);
    // A weight of zero would let its item through unchecked.
    xl_int_set_bits(&weights[i], 8 * WEIGHT_BYTES, 1);
    *randomness = (xl_bytes){randomness->data + WEIGHT_BYTES, randomness->length - WEIGHT_BYTES};
  }
  return true;
}

// Turns each of `holds` that is still true into its relation's verdict.
static void check_each(const xl_request *request, bool *holds, const xl_relation *relations,
                       size_t count, uint8_t flags) {
  const xl_group *group = request->curve->group;
  for (size_t i = 0; i < count;) {
    const bool has_four =
        i + 4 <= count && holds[i] && holds[i + 1] && holds[i + 2] && holds[i + 3];
    if (has_four && group->verify_four_vartime != nullptr) {
      group->verify_four_vartime(&holds[i], &relations[i]);
      i += 4;
    } else {
      holds[i] = holds[i] && relation_holds(request, &relations[i], flags);
      i++;
    }
  }
}

// A combined check that fails is followed by single checks, so a bad item costs its group of
// XL_VERIFY_BATCH at most one combined check more, and never changes another's answer.
void xl_op_verify_each(xl_request *request) {
  const xl_group *group = request->curve->group;
  xl_signature_options options;
  uint8_t flags = xl_take_options(request, &options) & XL_ZIP215;
  xl_bytes randomness = xl_take(request);
  while (xl_has_more(request)) {
    xl_relation relations[XL_VERIFY_BATCH];
    xl_int weights[XL_VERIFY_BATCH];
    bool holds[XL_VERIFY_BATCH];
    size_t count = 0;
    for (; count < XL_VERIFY_BATCH && xl_has_more(request); count++) {
      holds[count] = take_relation(request, &relations[count], &options);
    }
    bool all_hold = group->verify_all_vartime != nullptr && count >= MIN_COMBINED &&
                    draw_weights(weights, &randomness, count) &&
                    group->verify_all_vartime(holds, relations, weights, count, flags != 0);
    if (!all_hold) {
      check_each(request, holds, relations, count, flags);
    }
    for (size_t i = 0; i < count; i++) {
      xl_reply_bool(request, holds[i], XL_REJECTED);
    }
  }
}
