// Hidden keys: the byte formats around the group's Elligator map.
#pragma once

#include "scheme/curve.h"

// `scalar` is the key's, modulo the group order. Returns false if the key has no representative.
xl_mask xl_elligator_encode(const xl_curve *curve, uint8_t *representative, xl_bytes secret_key,
                            const xl_int *scalar);

void xl_elligator_decode(const xl_curve *curve, xl_encoded *key, const uint8_t *representative);
