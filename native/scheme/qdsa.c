// qDSA (Renes and Smith, 2017). A line cannot tell s from -s, so only the lower one is valid.
#include "scheme/schnorr.h"

// Sixteen extra bytes leave no visible bias after reduction.
static size_t digest_bytes(const xl_curve *curve) { return curve->secret_bytes + 16; }

static bool finish(const xl_curve *curve, uint8_t *signature, xl_signing *signing,
                   const xl_signing_key *key,
                   [[maybe_unused]] const xl_signature_options *options) {
  xl_int s;
  xl_schnorr_challenge(curve, signature, &s, signing, key);
  xl_mod_sub(&s, &signing->nonce, &s, curve->order);
  xl_mod_lower(&s, &s, curve->order);
  xl_int_to_le(signature + curve->point_bytes, curve->secret_bytes, &s);
  return true;
}

static bool relate_vartime(const xl_curve *curve, xl_relation *relation, xl_hash_state *hash,
                           const xl_claim *claim,
                           [[maybe_unused]] const xl_signature_options *options) {
  xl_schnorr_relate(curve, relation, hash, claim);
  xl_int twice_s;
  xl_int_add(&twice_s, &relation->base_scalar, &relation->base_scalar);
  return xl_mod_is_unit(&twice_s, curve->order);
}

const xl_signature_scheme xl_qdsa = {
    .begin = xl_schnorr_begin,
    .commit = xl_schnorr_commit,
    .finish = finish,
    .begin_verify = xl_schnorr_begin_verify,
    .relate_vartime = relate_vartime,
    .digest_bytes = digest_bytes,
};
