// ECDSA (FIPS 186-5). A signature is r and then s, big-endian.
#include "base/declassify.h"
#include "scheme/rfc6979.h"
#include "scheme/signature.h"

// The message's digest as a scalar. Returns false for a digest from the caller that has the wrong
// length, or is zero: anyone can forge a signature on that.
static bool digest_scalar(const xl_curve *curve, xl_int *r, xl_hash_state *hash,
                          const xl_signature_options *options) {
  const size_t length = options->hash->digest_bytes;
  uint8_t digest[XL_MAX_SHA2_BYTES];
  if (options->is_prehashed) {
    // A digest is shorter than a block, so it is still in the buffer.
    memcpy(digest, hash->block, length);
  } else {
    options->hash->finish(hash, digest, length);
  }
  xl_leading_bits(curve, r, (xl_bytes){digest, length});
  xl_mod_reduce(r, r, curve->order);
  return !options->is_prehashed || (hash->length == length && !xl_int_is_zero(r));
}

static void begin([[maybe_unused]] const xl_curve *curve, xl_signing *signing,
                  [[maybe_unused]] const xl_signing_key *key, const xl_signature_options *options) {
  xl_hash_begin(options->hash, &signing->hash);
}

static bool finish(const xl_curve *curve, uint8_t *signature, xl_signing *signing,
                   const xl_signing_key *key, const xl_signature_options *options) {
  const xl_modulus *n = curve->order;
  xl_int digest;
  if (!digest_scalar(curve, &digest, &signing->hash, options)) {
    return false;
  }
  xl_nonce_generator nonces;
  xl_nonces_begin(curve, &nonces, options->hash, &key->secret.scalar, &digest);
  xl_int r;
  xl_int s;
  xl_mask is_degenerate;
  do {
    xl_int nonce;
    xl_encoded commitment;
    xl_next_nonce(curve, &nonces, &nonce);
    curve->group->multiply_base(&commitment, &nonce, 1);
    xl_int_from_be(&r, commitment.bytes + 1, curve->shared_bytes);
    xl_mod_reduce(&r, &r, n);
    xl_mod_mul(&s, &r, &key->secret.scalar, n);
    xl_mod_add(&s, &s, &digest, n);
    xl_mod_invert(&nonce, &nonce, n);
    xl_mod_mul(&s, &s, &nonce, n);
    // A refused key arrives as zero, and must not loop for ever.
    is_degenerate =
        (xl_int_is_zero(&r) | xl_int_is_zero(&s)) & ~xl_int_is_zero(&key->secret.scalar);
    // r and s are about to be published.
  } while (xl_declassify(is_degenerate));
  if (options->wants_low_s) {
    xl_mod_lower(&s, &s, n);
  }
  xl_int_to_be(signature, curve->secret_bytes, &r);
  xl_int_to_be(signature + curve->secret_bytes, curve->secret_bytes, &s);
  return true;
}

static void begin_verify([[maybe_unused]] const xl_curve *curve, xl_hash_state *hash,
                         [[maybe_unused]] const xl_claim *claim,
                         const xl_signature_options *options) {
  xl_hash_begin(options->hash, hash);
}

static bool relate_vartime(const xl_curve *curve, xl_relation *relation, xl_hash_state *hash,
                           const xl_claim *claim, const xl_signature_options *options) {
  const xl_modulus *n = curve->order;
  xl_int r;
  xl_int s;
  xl_int digest;
  xl_int_from_be(&r, claim->signature.data, curve->secret_bytes);
  xl_int_from_be(&s, claim->signature.data + curve->secret_bytes, curve->secret_bytes);
  xl_int bounded;
  xl_int_scale(&bounded, &s, options->wants_low_s ? 2 : 1);
  if (!xl_mod_is_unit(&r, n) || !xl_mod_is_unit(&bounded, n) ||
      !digest_scalar(curve, &digest, hash, options)) {
    return false;
  }
  xl_mod_invert(&s, &s, n);
  xl_mod_mul(&relation->base_scalar, &digest, &s, n);
  xl_mod_mul(&relation->key_scalar, &r, &s, n);
  relation->key = claim->key;
  relation->commitment = claim->signature.data;
  return true;
}

const xl_signature_scheme xl_ecdsa = {
    .begin = begin,
    .finish = finish,
    .begin_verify = begin_verify,
    .relate_vartime = relate_vartime,
    .hashes = {&xl_sha256, &xl_sha384, &xl_sha512},
};
