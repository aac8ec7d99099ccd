// GF(p) as the field `fe` that the models compute in. Magnitudes are those of kernel/contract.h.
#pragma once

#include "field/gcd.h"
#include "field/power.h"

typedef fp fe;
typedef fp4 fe4;

#define FE_BYTES ((FP_BITS + 7) / 8)

#define fe_add fp_add
#define fe_sub fp_sub
#define fe_halve fp_halve
#define fe_carry fp_carry
#define fe_scale fp_scale
#define fe_mul fp_mul
#define fe_sqr fp_sqr
#define fe_is_zero fp_is_zero
#define fe_invert fp_invert
#define fe_is_square fp_is_square
#define fe_is_square_vartime fp_is_square_vartime
#define fe_to_int fp_to_int
#define fe4_pack fp4_pack
#define fe4_unpack fp4_unpack
#define fe4_shuffle fp4_shuffle
#define fe4_combine fp4_combine
#define fe4_carry fp4_carry
#define fe4_scale fp4_scale
#define fe4_mul fp4_mul
#define fe4_sqr fp4_sqr
#define fe4_step_mul fp4_step_mul
#define fe4_multiplier fp4_multiplier
#define fe4_prepare_multiplier fp4_prepare_multiplier
#define fe4_scale_and_mul fp4_scale_and_mul
#define fe4_pick_pair fp4_pick_pair
#define fe4_swap_neighbours_if fp4_swap_neighbours_if
#define fe4_carry_fully fp4_carry_fully
#define fe4_look_up fp4_look_up
#define fe4_swap_lanes_if fp4_swap_lanes_if

#ifdef fp4_lone_mul
#define fe4_lone_mul fp4_lone_mul
#define fe4_lone_sqr fp4_lone_sqr
#endif
#ifdef HAS_SCALED_HADAMARD
#define fe4_scaled_hadamard fp4_scaled_hadamard
#endif
#ifdef HAS_GATHER
#define fe4_table fp4_table
#define fe4_pack_table fp4_pack_table
#define fe4_gather fp4_gather
#endif
#ifdef HAS_PAIRED_PRODUCTS
#define fe_mul_pair fp_mul_pair
#define fe_sqr_pair fp_sqr_pair
#define fe_sqr_and_mul(r, a, s, c, d) fp_mul_pair(r, a, a, s, c, d)
#endif

#include "field/common.h"

// Returns whether the integer was below p. If not, its low FP_BITS bits are taken modulo p.
XL_OUTLINE xl_mask fe_from_int(fe *r, const xl_int *a) {
  xl_int truncated = *a;
  xl_int_truncate(&truncated, FP_BITS);
  fp_from_int(r, &truncated);
  return xl_int_is_less(a, &FP_MODULUS.value);
}

// Reads the little-endian wire form, with the result of fe_from_int.
XL_LOCAL xl_mask fe_decode(fe *r, const uint8_t *bytes) {
  xl_int value;
  xl_int_from_le(&value, bytes, FE_BYTES);
  return fe_from_int(r, &value);
}

XL_LOCAL void fe_encode(uint8_t *bytes, const fe *a) {
  xl_int value;
  fp_to_int(&value, a);
  xl_int_to_le(bytes, FE_BYTES, &value);
}

XL_OUTLINE xl_mask fe_is_odd(const fe *a) {
  xl_int value;
  fp_to_int(&value, a);
  return xl_mask_from_bit(value.word[0]);
}

// True for a > (p - 1) / 2, which is when doubling wraps round p.
XL_LOCAL xl_mask fe_is_high(const fe *a) {
  fe twice;
  fe_add(&twice, a, a);
  return fe_is_odd(&twice);
}

// Finishes fe_sqrt_ratio from the root power of uv. One power gives the root and the inverse:
// r^2 = (u / v) * (uv)^((p - 1) / 2), or to the power (p - 1) / 4 if p = 5 (mod 8).
XL_LOCAL xl_mask root_from_power(fe *r, const fe *power, const fe *u, const fe *v) {
  fe root;
  fe check;
  fe_times(&root, power, u);
  fe_times(&check, &root, &root);
  fe_times(&check, &check, v);
  xl_mask found = fe_equals(&check, u);
#ifdef FP_SQRT_MINUS_ONE
  static const fe SQRT_MINUS_ONE = FP_SQRT_MINUS_ONE;
  fe turned;
  fe_times(&turned, &root, &SQRT_MINUS_ONE);
  fe_copy_if(&root, &turned, ~found);
  fe_add(&check, &check, u);
  found |= fe_is_zero(&check);
#endif
  *r = root;
  return found;
}

// Sets r to a square root of u / v and returns true, if there is one.
XL_OUTLINE xl_mask fe_sqrt_ratio(fe *r, const fe *u, const fe *v) {
  fe power;
  fe_times(&power, u, v);
  fp_root_power(&power, &power);
  return root_from_power(r, &power, u, v);
}

// Two roots in about the time of one. Returns true if both exist.
XL_LOCAL xl_mask fe_sqrt_ratio_pair(fe r[2], const fe u[2], const fe v[2]) {
  fe powers[2];
  fe_times(&powers[0], &u[0], &v[0]);
  fe_times(&powers[1], &u[1], &v[1]);
  fp_root_power_pair(powers, powers);
  return root_from_power(&r[0], &powers[0], &u[0], &v[0]) &
         root_from_power(&r[1], &powers[1], &u[1], &v[1]);
}
