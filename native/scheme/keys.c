#include "scheme/keys.h"

#include "scheme/domain.h"

// OpenSSL and Node drop the leading zeros of a secret key.
enum { MAX_DROPPED_ZEROS = 4 };

// The RFCs clear the three low bits in place, which is the same rule on bytes / 8.
static void clamp(const xl_curve *curve, xl_int *scalar, const uint8_t *bytes) {
  xl_int_from_le(scalar, bytes, curve->secret_bytes);
  if (curve->is_rfc_curve) {
    xl_int_shift_right(scalar, scalar, 3);
  }
  xl_int_truncate(scalar, curve->scalar_bits - 1);
  xl_int_set_bits(scalar, curve->scalar_bits - 1, 1);
  xl_int_scale(scalar, scalar, curve->clear);
}

static void reduce(const xl_curve *curve, xl_int *scalar, const xl_secret *secret) {
  xl_mod_reduce(scalar, &secret->scalar, curve->order);
}

static xl_mask read_clamped(const xl_curve *curve, xl_secret *secret, xl_bytes key) {
  *secret = (xl_secret){};
  if (key.length != curve->secret_bytes) {
    return XL_FALSE;
  }
  clamp(curve, &secret->scalar, key.data);
  memcpy(secret->seed, key.data, key.length);
  return XL_TRUE;
}

static xl_mask read_seed(const xl_curve *curve, xl_secret *secret, xl_bytes key) {
  *secret = (xl_secret){};
  if (key.length != curve->secret_bytes) {
    return XL_FALSE;
  }
  xl_hash_state state;
  uint8_t expanded[XL_MAX_DIGEST_BYTES];
  if (curve->is_rfc_curve) {
    xl_hash_begin(curve->hash, &state);
  } else {
    xl_domain_begin(curve, &state, XL_TEXT("key"), XL_NO_BYTES);
  }
  xl_absorb(curve->hash, &state, key);
  curve->hash->finish(&state, expanded, 2 * key.length);
  clamp(curve, &secret->scalar, expanded);
  memcpy(secret->seed, expanded + key.length, key.length);
  return XL_TRUE;
}

// libsodium's form of an Ed25519 key is the seed and then the public key, which must be its own.
static size_t stated_public_bytes(const xl_curve *curve, xl_bytes key) {
  const size_t half = curve->secret_bytes;
  return curve->is_rfc_curve && key.length == 2 * half ? half : 0;
}

static xl_mask read_hashed(const xl_curve *curve, xl_secret *secret, xl_bytes key) {
  const size_t stated = stated_public_bytes(curve, key);
  xl_signing_key unused;
  const xl_mask matches = stated > 0 ? xl_expand_key(curve, &unused, key, true) : XL_TRUE;
  return matches & read_seed(curve, secret, (xl_bytes){key.data, key.length - stated});
}

static xl_mask read_integer(const xl_curve *curve, xl_secret *secret, xl_bytes key) {
  *secret = (xl_secret){};
  if (key.length > curve->secret_bytes || key.length + MAX_DROPPED_ZEROS < curve->secret_bytes) {
    return XL_FALSE;
  }
  xl_int value;
  xl_int_from_be(&value, key.data, key.length);
  xl_mask is_valid = xl_mod_is_unit(&value, curve->order);
  xl_int_copy_if(&secret->scalar, &value, is_valid);
  return is_valid;
}

// clear * (k1 + k2 * lambda). Each part times `clear` is still far below n.
static void reduce_split(const xl_curve *curve, xl_int *scalar, const xl_secret *secret) {
  const unsigned half_bits = 4 * curve->secret_bytes;
  xl_int first = secret->scalar;
  xl_int second;
  xl_int_shift_right(&second, &first, half_bits);
  xl_int_truncate(&first, half_bits);
  xl_int_scale(&first, &first, curve->clear);
  xl_int_scale(&second, &second, curve->clear);
  xl_mod_mul(&second, &second, &curve->split->eigenvalue, curve->order);
  xl_mod_add(scalar, &first, &second, curve->order);
}

// The scalar holds k1 and, above it, k2.
static xl_mask read_split(const xl_curve *curve, xl_secret *secret, xl_bytes key) {
  *secret = (xl_secret){};
  if (key.length != curve->secret_bytes) {
    return XL_FALSE;
  }
  const unsigned half_bits = 4 * curve->secret_bytes;
  xl_int_from_le(&secret->scalar, key.data, key.length);
  xl_int_set_bits(&secret->scalar, half_bits - 1, 1);
  xl_int_set_bits(&secret->scalar, 2 * half_bits - 1, 1);
  memcpy(secret->seed, key.data, key.length);
  xl_mask is_zero = XL_FALSE;
  for (size_t i = 0; i < XL_ZERO_KEYS; i++) {
    uint64_t difference = 0;
    for (size_t w = 0; w < XL_SPLIT_KEY_WORDS; w++) {
      difference |= secret->scalar.word[w] ^ curve->split->zero_keys[i][w];
    }
    is_zero |= xl_mask_if_zero(difference);
  }
  return ~is_zero;
}

const xl_key_format xl_clamped_keys = {read_clamped, reduce};
const xl_key_format xl_split_keys = {read_split, reduce_split};
const xl_key_format xl_hashed_keys = {read_hashed, reduce};
const xl_key_format xl_integer_keys = {read_integer, reduce};

xl_mask xl_read_scalar(const xl_curve *curve, xl_int *scalar, xl_bytes key) {
  xl_secret secret;
  xl_mask is_valid = curve->key_format->read(curve, &secret, key);
  curve->key_format->reduce(curve, scalar, &secret);
  return is_valid;
}

xl_mask xl_expand_key(const xl_curve *curve, xl_signing_key *r, xl_bytes key,
                      bool needs_public_key) {
  const size_t stated = stated_public_bytes(curve, key);
  const xl_bytes secret_part = {key.data, key.length - stated};
  memset(r, 0, sizeof *r);
  const xl_mask is_valid = curve->key_format->read(curve, &r->secret, secret_part);
  xl_int scalar;
  curve->key_format->reduce(curve, &scalar, &r->secret);
  r->secret.scalar = scalar;
  if (needs_public_key) {
    curve->group->multiply_base(&r->public_key, &scalar, 1);
  }
  uint8_t difference = 0;
  for (size_t i = 0; i < stated; i++) {
    difference |= r->public_key.bytes[i] ^ key.data[secret_part.length + i];
  }
  return is_valid & xl_mask_if_zero(difference);
}
