#include "scheme/elligator.h"

#include "scheme/domain.h"

// The tape is the key's private randomness: the torsion point, two sign bits, then the filler.
enum { TORSION_BYTES = 16, SIGNS_AT = 16, FILLER_AT = 17 };

// The tape's first number modulo the cofactor: by a mask, or else bit by bit, because division is
// not constant-time.
static uint32_t pick_torsion(const uint8_t *tape, uint32_t cofactor) {
  if ((cofactor & (cofactor - 1)) == 0) {
    return tape[0] & (cofactor - 1);
  }
  uint64_t remainder = 0;
  for (unsigned bit = 8 * TORSION_BYTES; bit-- > 0;) {
    remainder = 2 * remainder + ((tape[bit / 8] >> (bit % 8)) & 1) - cofactor;
    remainder += cofactor & xl_mask_if_negative((int64_t)remainder);
  }
  return (uint32_t)remainder;
}

// filler - (filler mod p) +- root, modulo 256^length
static void widen(const xl_curve *curve, uint8_t *representative, const uint8_t *root_bytes,
                  const uint8_t *tape) {
  const xl_elligator_format *format = &curve->elligator;
  xl_int root;
  xl_int negated;
  xl_int_from_le(&root, root_bytes, curve->point_bytes);
  xl_mod_negate(&negated, &root, format->prime);
  xl_int_copy_if(&root, &negated, xl_mask_from_bit(tape[SIGNS_AT] >> 1));

  xl_int wide;
  xl_int remainder;
  xl_int_from_le(&wide, tape + FILLER_AT, format->length);
  xl_mod_from_le(&remainder, tape + FILLER_AT, format->length, format->prime);
  xl_int_sub(&wide, &wide, &remainder);
  xl_int_add(&wide, &wide, &root);
  xl_int_to_le(representative, format->length, &wide);
}

xl_mask xl_elligator_encode(const xl_curve *curve, uint8_t *representative, xl_bytes secret_key,
                            const xl_int *scalar) {
  const xl_elligator_format *format = &curve->elligator;
  xl_hash_state state;
  uint8_t tape[XL_MAX_DIGEST_BYTES];
  xl_domain_begin(curve, &state, XL_TEXT("elligator"), XL_NO_BYTES);
  xl_absorb(curve->hash, &state, secret_key);
  curve->hash->finish(&state, tape, FILLER_AT + format->length);

  uint8_t root[XL_MAX_FIELD_BYTES];
  xl_mask has_root = curve->group->hide(root, scalar, pick_torsion(tape, format->cofactor),
                                        xl_mask_from_bit(tape[SIGNS_AT]));
  if (format->prime != nullptr) {
    widen(curve, representative, root, tape);
  } else {
    for (size_t i = 0; i < format->length; i++) {
      representative[i] = root[i] | (tape[FILLER_AT + i] & ~format->root_bits[i]);
    }
  }
  return has_root;
}

void xl_elligator_decode(const xl_curve *curve, xl_encoded *key, const uint8_t *representative) {
  const xl_elligator_format *format = &curve->elligator;
  uint8_t root[XL_MAX_FIELD_BYTES];
  if (format->prime != nullptr) {
    xl_int reduced;
    xl_mod_from_le(&reduced, representative, format->length, format->prime);
    xl_int_to_le(root, curve->point_bytes, &reduced);
  } else {
    for (size_t i = 0; i < format->length; i++) {
      root[i] = representative[i] & format->root_bits[i];
    }
  }
  curve->group->reveal(key, root);
}
