// Signed-digit forms of a scalar.
#pragma once

#include "integer/modular.h"

// Sets r to k if k is odd, else to n - k. Returns true when it negated.
xl_mask xl_make_odd(xl_int *r, const xl_int *k, const xl_modulus *n);

// The mLSB-set form of an odd scalar (Bos, Costello, Longa and Naehrig, Algorithm 8), as a matrix
// with `columns` columns. Row 0 is all ones, and every digit has the sign of its column.
typedef struct {
  xl_int negative;   // bit i: column i is negative
  xl_int magnitudes; // bit (row - 1) * columns + i: the digit in that place is not zero
} xl_comb_digits;

// Needs k < 2^(rows * columns - 1).
void xl_recode_comb(xl_comb_digits *r, const xl_int *k, unsigned rows, unsigned columns);

#define XL_WNAF_DIGITS 584

// The width-w non-adjacent form: digits are zero or odd, and below 2^(w-1) in magnitude.
typedef struct {
  int8_t digit[XL_WNAF_DIGITS];
  unsigned length;
} xl_wnaf;

// Needs width <= 8 and k < 2^576.
void xl_recode_wnaf_vartime(xl_wnaf *r, const xl_int *k, unsigned width);
