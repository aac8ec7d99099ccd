// What every kernel of GF(p^2) = GF(p)[i], i^2 = -1, provides on top of a kernel of GF(p).
//
// ELEMENTS. `fp2` has add, sub, carry, mul, sqr and is_zero, with the magnitudes that
// kernel/contract.h gives them for `fp`, and also:
//
//   fp2_halve(r, a)             a <= 2                     r: 3
//   fp2_mul_real(r, a, b)       fp2_mul, where b is real
//   fp2_from_parts(r, re, im)   each part <= 16            r: 1
//   fp2_parts(re, im, a)        a <= 16                    each part: 1
//   fp2_copy, fp2_conjugate, fp2_times_i                   r: a
//
// A kernel that keeps an element in vectors defines HAS_VECTOR_NEGATION, and has fp2_negate_if.
//
// LANES. `fp2x4` is four elements, with the rules of `fp4` and the operations that the Edwards law
// needs: pack, unpack, shuffle, combine, carry, mul and sqr.
#pragma once

#include "kernel/contract.h"
