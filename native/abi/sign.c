// Signing, in one call or in phases.
#include "abi/operations.h"
#include "scheme/keys.h"

typedef struct {
  xl_signature_options options;
  xl_signing_key key;
  xl_mask key_is_valid;
} signer;

static bool take_signer(xl_request *request, signer *r) {
  const xl_curve *curve = request->curve;
  uint8_t flags = xl_take_options(request, &r->options);
  xl_bytes key = xl_take(request);
  if ((flags & XL_EXPANDED) == 0) {
    r->key_is_valid = xl_expand_key(curve, &r->key, key, curve->signatures->commit != nullptr);
  } else if (key.length == sizeof r->key) {
    memcpy(&r->key, key.data, sizeof r->key);
    r->key_is_valid = XL_TRUE;
  } else {
    request->is_malformed = true;
  }
  return !request->is_malformed;
}

static void reply_with_signature(xl_request *request, xl_signing *signing, const signer *s) {
  const xl_curve *curve = request->curve;
  uint8_t signature[2 * XL_MAX_FIELD_BYTES] = {};
  bool is_signed = curve->signatures->finish(curve, signature, signing, &s->key, &s->options);
  uint64_t verdict =
      xl_select(s->key_is_valid, is_signed ? XL_ACCEPTED : XL_REJECTED, XL_BAD_SECRET_KEY);
  xl_reply(request, verdict, signature, 2 * (size_t)curve->secret_bytes);
}

void xl_op_expand_key(xl_request *request) {
  xl_signing_key key;
  xl_mask is_valid = xl_expand_key(request->curve, &key, xl_take(request), true);
  xl_reply(request, xl_verdict_unless(is_valid, XL_BAD_SECRET_KEY), &key, sizeof key);
}

void xl_op_sign(xl_request *request) {
  const xl_curve *curve = request->curve;
  const xl_signature_scheme *scheme = curve->signatures;
  signer s;
  if (!take_signer(request, &s)) {
    return;
  }
  xl_bytes message = xl_take(request);
  xl_signing signing;
  scheme->begin(curve, &signing, &s.key, &s.options);
  xl_hash_update(s.options.hash, &signing.hash, message.data, message.length);
  if (scheme->commit != nullptr) {
    scheme->commit(curve, &signing, &s.key, &s.options);
    xl_hash_update(s.options.hash, &signing.hash, message.data, message.length);
  }
  reply_with_signature(request, &signing, &s);
}

void xl_op_sign_begin(xl_request *request) {
  signer s;
  if (take_signer(request, &s)) {
    request->curve->signatures->begin(request->curve, (xl_signing *)request->state, &s.key,
                                      &s.options);
    xl_reply(request, XL_ACCEPTED, nullptr, 0);
  }
}

// The signature in progress, or nullptr if the call is malformed.
static xl_signing *resume_signer(xl_request *request, signer *s) {
  take_signer(request, s);
  xl_signing *signing = xl_resume(request, &s->options);
  return request->is_malformed ? nullptr : signing;
}

void xl_op_sign_commit(xl_request *request) {
  signer s;
  xl_signing *signing = resume_signer(request, &s);
  if (signing != nullptr) {
    request->curve->signatures->commit(request->curve, signing, &s.key, &s.options);
    xl_reply(request, XL_ACCEPTED, nullptr, 0);
  }
}

void xl_op_sign_finish(xl_request *request) {
  signer s;
  xl_signing *signing = resume_signer(request, &s);
  if (signing != nullptr) {
    reply_with_signature(request, signing, &s);
  }
}

void xl_op_absorb(xl_request *request) {
  xl_signature_options options;
  xl_take_options(request, &options);
  xl_bytes part = xl_take(request);
  xl_signing *signing = xl_resume(request, &options);
  if (!request->is_malformed) {
    xl_hash_update(options.hash, &signing->hash, part.data, part.length);
    xl_reply(request, XL_ACCEPTED, nullptr, 0);
  }
}
