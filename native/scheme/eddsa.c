// EdDSA: RFC 8032 on ed25519, and the same steps with SHAKE256 on the NUMS curves.
#include "scheme/schnorr.h"

static size_t digest_bytes(const xl_curve *curve) { return 2 * (size_t)curve->secret_bytes; }

static bool finish(const xl_curve *curve, uint8_t *signature, xl_signing *signing,
                   const xl_signing_key *key,
                   [[maybe_unused]] const xl_signature_options *options) {
  xl_int s;
  xl_schnorr_challenge(curve, signature, &s, signing, key);
  xl_mod_add(&s, &signing->nonce, &s, curve->order);
  xl_int_to_le(signature + curve->point_bytes, curve->secret_bytes, &s);
  return true;
}

static bool relate_vartime(const xl_curve *curve, xl_relation *relation, xl_hash_state *hash,
                           const xl_claim *claim,
                           [[maybe_unused]] const xl_signature_options *options) {
  xl_schnorr_relate(curve, relation, hash, claim);
  return xl_int_is_less(&relation->base_scalar, &curve->order->value);
}

const xl_signature_scheme xl_eddsa = {
    .begin = xl_schnorr_begin,
    .commit = xl_schnorr_commit,
    .finish = finish,
    .begin_verify = xl_schnorr_begin_verify,
    .relate_vartime = relate_vartime,
    .digest_bytes = digest_bytes,
};
