// A curve as the schemes see it: its row's constants and the group of one instance.
#pragma once

#include "hash/hash.h"
#include "model/group.h"

typedef struct xl_curve xl_curve;
typedef struct xl_signature_scheme xl_signature_scheme;

typedef struct {
  // The multiplier, as the group's `multiply` takes it. It may exceed the group order.
  xl_int scalar;
  // What a Schnorr nonce is derived from.
  uint8_t seed[XL_MAX_FIELD_BYTES];
} xl_secret;

// How a curve's secret keys are read.
typedef struct {
  // Returns false for a key that is refused.
  xl_mask (*read)(const xl_curve *curve, xl_secret *secret, xl_bytes key);
  // The multiplier modulo the group order.
  void (*reduce)(const xl_curve *curve, xl_int *scalar, const xl_secret *secret);
} xl_key_format;

typedef struct {
  uint16_t length;
  uint16_t cofactor;
  // The wide format's prime, or nullptr for the masked format.
  const xl_modulus *prime;
  // The masked format: the bits of a representative that hold the root.
  const uint8_t *root_bits;
} xl_elligator_format;

enum { XL_SPLIT_KEY_WORDS = 4, XL_ZERO_KEYS = 4 };

// Keys that are a pair (k1, k2) for k1 + k2 * psi.
typedef struct {
  // What psi multiplies by.
  xl_int eigenvalue;
  // The pairs that stand for zero.
  uint64_t zero_keys[XL_ZERO_KEYS][XL_SPLIT_KEY_WORDS];
} xl_split_format;

struct xl_curve {
  xl_bytes name;
  const xl_group *group;
  // Takes single verifications and groups of exchanges that do not divide into fours, and prepares
  // keys. It is `group` unless another kernel is faster at those.
  const xl_group *lone_group;
  const xl_modulus *order;
  const xl_key_format *key_format;
  const xl_signature_scheme *signatures;
  const xl_hash *hash;
  xl_elligator_format elligator;
  // x25519 and ed25519 follow their RFCs where other curves follow docs/formats.md.
  bool is_rfc_curve;
  // Whether ECDSA nonces depend on the curve's name.
  bool binds_nonce_to_name;
  // clamp(bytes) = clear * (2^(scalar_bits - 1) + bytes mod 2^(scalar_bits - 1))
  uint16_t clear;
  uint16_t scalar_bits;
  // nullptr unless the keys are split.
  const xl_split_format *split;
  uint16_t secret_bytes;
  uint16_t point_bytes;
  uint16_t shared_bytes;
};
