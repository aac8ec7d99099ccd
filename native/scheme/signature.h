// A signature scheme in phases, so that a message of any length can stream through its hash.
//
// Signing:      begin, message, [commit, message,] finish
// Verification: begin_verify, message, relate, and then the group checks the relation
#pragma once

#include "scheme/curve.h"

typedef struct {
  xl_bytes context;
  const xl_hash *hash;
  // ECDSA only.
  bool is_prehashed;
  bool wants_low_s;
} xl_signature_options;

typedef struct {
  xl_encoded public_key;
  // The scalar is reduced modulo the group order.
  xl_secret secret;
} xl_signing_key;

// A signature in progress.
typedef struct {
  xl_hash_state hash;
  xl_int nonce;
  xl_encoded commitment;
} xl_signing;

typedef struct {
  xl_bytes signature;
  xl_bytes key;
} xl_claim;

#define XL_HASH_CHOICES 3

struct xl_signature_scheme {
  void (*begin)(const xl_curve *curve, xl_signing *signing, const xl_signing_key *key,
                const xl_signature_options *options);
  // nullptr for a scheme that reads the message once. The others need the signer's public key.
  void (*commit)(const xl_curve *curve, xl_signing *signing, const xl_signing_key *key,
                 const xl_signature_options *options);
  // Writes 2 * secret_bytes. Returns false if the message cannot be signed.
  bool (*finish)(const xl_curve *curve, uint8_t *signature, xl_signing *signing,
                 const xl_signing_key *key, const xl_signature_options *options);

  // The signature has its right length.
  void (*begin_verify)(const xl_curve *curve, xl_hash_state *hash, const xl_claim *claim,
                       const xl_signature_options *options);
  // Returns false if a scalar is out of range.
  bool (*relate_vartime)(const xl_curve *curve, xl_relation *relation, xl_hash_state *hash,
                         const xl_claim *claim, const xl_signature_options *options);

  // How much of the hash a Schnorr scheme reduces to a scalar.
  size_t (*digest_bytes)(const xl_curve *curve);
  // SHA-256, SHA-384 and SHA-512, for a scheme that lets the caller choose.
  const xl_hash *hashes[XL_HASH_CHOICES];
};

extern const xl_signature_scheme xl_qdsa;
extern const xl_signature_scheme xl_eddsa;
extern const xl_signature_scheme xl_ecdsa;
