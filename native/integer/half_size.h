// Writes a public scalar as a fraction of two that are half as long: Antipa, Brown, Gallant,
// Lambert, Struik and Vanstone, "Accelerated verification of ECDSA signatures" (2005).
#pragma once

#include "integer/modular.h"

// k = +-num / den modulo n, with 0 < den < n.
typedef struct {
  xl_int num;
  xl_int den;
  bool is_negative;
} xl_fraction;

// For k < n. A rare k gives longer parts, which are still right.
void xl_half_size_vartime(xl_fraction *r, const xl_int *k, const xl_modulus *n);
