// What qDSA and EdDSA share: a nonce r from the seed and the message, R = [r]G, and a challenge c
// from R, the public key and the message. Points and scalars take secret_bytes each.
#pragma once

#include "scheme/signature.h"

void xl_schnorr_begin(const xl_curve *curve, xl_signing *signing, const xl_signing_key *key,
                      const xl_signature_options *options);

void xl_schnorr_commit(const xl_curve *curve, xl_signing *signing, const xl_signing_key *key,
                       const xl_signature_options *options);

// Writes R, and sets `product` to c times the secret scalar.
void xl_schnorr_challenge(const xl_curve *curve, uint8_t *signature, xl_int *product,
                          xl_signing *signing, const xl_signing_key *key);

void xl_schnorr_begin_verify(const xl_curve *curve, xl_hash_state *hash, const xl_claim *claim,
                             const xl_signature_options *options);

// Fills the relation with s, c, the key and R. The caller checks the range of s.
void xl_schnorr_relate(const xl_curve *curve, xl_relation *relation, xl_hash_state *hash,
                       const xl_claim *claim);
