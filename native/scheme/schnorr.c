#include "scheme/schnorr.h"

#include "scheme/domain.h"

// Ed25519 has no prefix, and Ed25519ctx has dom2 (RFC 8032, section 5.1).
static void begin_hash(const xl_curve *curve, xl_hash_state *hash, xl_bytes purpose,
                       xl_bytes context) {
  if (!curve->is_rfc_curve) {
    xl_domain_begin(curve, hash, purpose, context);
    return;
  }
  xl_hash_begin(curve->hash, hash);
  if (context.length > 0) {
    const uint8_t flag_and_length[2] = {0, (uint8_t)context.length};
    xl_absorb(curve->hash, hash, XL_TEXT("SigEd25519 no Ed25519 collisions"));
    xl_hash_update(curve->hash, hash, flag_and_length, sizeof flag_and_length);
    xl_absorb(curve->hash, hash, context);
  }
}

static void finish_scalar(const xl_curve *curve, xl_int *scalar, xl_hash_state *hash) {
  const size_t digest_bytes = curve->signatures->digest_bytes(curve);
  uint8_t digest[XL_MAX_DIGEST_BYTES];
  curve->hash->finish(hash, digest, digest_bytes);
  xl_mod_from_le(scalar, digest, digest_bytes, curve->order);
}

void xl_schnorr_begin(const xl_curve *curve, xl_signing *signing, const xl_signing_key *key,
                      const xl_signature_options *options) {
  begin_hash(curve, &signing->hash, XL_TEXT("nonce"), options->context);
  xl_hash_update(curve->hash, &signing->hash, key->secret.seed, curve->secret_bytes);
  if (!curve->is_rfc_curve) {
    xl_hash_update(curve->hash, &signing->hash, key->public_key.bytes, curve->point_bytes);
  }
}

void xl_schnorr_begin_verify(const xl_curve *curve, xl_hash_state *hash, const xl_claim *claim,
                             const xl_signature_options *options) {
  begin_hash(curve, hash, XL_TEXT("challenge"), options->context);
  xl_hash_update(curve->hash, hash, claim->signature.data, curve->point_bytes);
  xl_absorb(curve->hash, hash, claim->key);
}

void xl_schnorr_commit(const xl_curve *curve, xl_signing *signing, const xl_signing_key *key,
                       const xl_signature_options *options) {
  finish_scalar(curve, &signing->nonce, &signing->hash);
  curve->group->multiply_base(&signing->commitment, &signing->nonce, 1);
  const xl_claim claim = {{signing->commitment.bytes, curve->point_bytes},
                          {key->public_key.bytes, curve->point_bytes}};
  xl_schnorr_begin_verify(curve, &signing->hash, &claim, options);
}

void xl_schnorr_challenge(const xl_curve *curve, uint8_t *signature, xl_int *product,
                          xl_signing *signing, const xl_signing_key *key) {
  memcpy(signature, signing->commitment.bytes, curve->point_bytes);
  finish_scalar(curve, product, &signing->hash);
  xl_mod_mul(product, product, &key->secret.scalar, curve->order);
}

void xl_schnorr_relate(const xl_curve *curve, xl_relation *relation, xl_hash_state *hash,
                       const xl_claim *claim) {
  xl_int_from_le(&relation->base_scalar, claim->signature.data + curve->point_bytes,
                 curve->secret_bytes);
  finish_scalar(curve, &relation->key_scalar, hash);
  relation->key = claim->key;
  relation->commitment = claim->signature.data;
}
