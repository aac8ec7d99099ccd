#include "scheme/rfc6979.h"

#include "base/declassify.h"
#include "scheme/domain.h"

// The value and a separator, then the secret, the digest and two pieces of additional data.
enum { SHORT_SEED_PARTS = 2, SEED_PARTS = 6 };

void xl_leading_bits(const xl_curve *curve, xl_int *r, xl_bytes bytes) {
  const size_t length = bytes.length < curve->secret_bytes ? bytes.length : curve->secret_bytes;
  xl_int_from_be(r, bytes.data, length);
  if (8 * length > curve->order->bits) {
    xl_int_shift_right(r, r, (unsigned)(8 * length) - curve->order->bits);
  }
}

static xl_bytes value_of(const xl_nonce_generator *generator) {
  return (xl_bytes){generator->value, generator->key.hash->digest_bytes};
}

static void advance(xl_nonce_generator *generator) {
  const xl_bytes value = value_of(generator);
  xl_hmac(&generator->key, generator->value, &value, 1);
}

// K = HMAC(V || separator || the other parts), then V = HMAC(V).
static void reseed(xl_nonce_generator *generator, uint8_t separator, xl_bytes *parts,
                   size_t count) {
  const xl_hash *hash = generator->key.hash;
  uint8_t key[XL_MAX_SHA2_BYTES];
  parts[0] = value_of(generator);
  parts[1] = (xl_bytes){&separator, 1};
  xl_hmac(&generator->key, key, parts, count);
  parts[1] = XL_NO_BYTES; // The caller's array must not keep a pointer into this frame.
  xl_hmac_set_key(&generator->key, hash, (xl_bytes){key, hash->digest_bytes});
  advance(generator);
}

void xl_nonces_begin(const xl_curve *curve, xl_nonce_generator *r, const xl_hash *hash,
                     const xl_int *secret, const xl_int *digest) {
  uint8_t scalars[2][XL_MAX_FIELD_BYTES];
  xl_int_to_be(scalars[0], curve->secret_bytes, secret);
  xl_int_to_be(scalars[1], curve->secret_bytes, digest);
  xl_bytes parts[SEED_PARTS] = {
      [2] = {scalars[0], curve->secret_bytes},
      [3] = {scalars[1], curve->secret_bytes},
  };
  // Without this, one key signing one message on two curves of one size would reuse a nonce.
  if (curve->binds_nonce_to_name) {
    parts[4] = XL_DOMAIN_PREFIX;
    parts[5] = curve->name;
  }
  // HMAC pads its key with zeros, so the empty key is the RFC's all-zero one.
  xl_hmac_set_key(&r->key, hash, XL_NO_BYTES);
  memset(r->value, 1, sizeof r->value);
  r->has_drawn = false;
  reseed(r, 0, parts, SEED_PARTS);
  reseed(r, 1, parts, SEED_PARTS);
}

void xl_next_nonce(const xl_curve *curve, xl_nonce_generator *generator, xl_int *nonce) {
  const size_t step = generator->key.hash->digest_bytes;
  do {
    if (generator->has_drawn) {
      xl_bytes parts[SHORT_SEED_PARTS];
      reseed(generator, 0, parts, SHORT_SEED_PARTS);
    }
    generator->has_drawn = true;
    uint8_t stream[XL_MAX_FIELD_BYTES + XL_MAX_SHA2_BYTES];
    for (size_t filled = 0; filled < curve->secret_bytes; filled += step) {
      advance(generator);
      memcpy(stream + filled, generator->value, step);
    }
    xl_leading_bits(curve, nonce, (xl_bytes){stream, curve->secret_bytes});
    // A candidate that is out of range is thrown away, and says nothing about the next one.
  } while (!xl_declassify(xl_mod_is_unit(nonce, curve->order)));
}
