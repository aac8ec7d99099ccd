// Leaves a kernel's signed limbs for the canonical integer.
#pragma once

#include "integer/int.h"

// Limb i has weight 2^offsets[i], and their sum lies in (-p, p). Sets r to that sum modulo p.
void xl_int_from_signed_limbs(xl_int *r, const int64_t *limbs, const uint16_t *offsets,
                              size_t count, const xl_int *p);
