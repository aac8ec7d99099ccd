// GF(p^2) = GF(p)[i], for p = 3 (mod 4), as the field `fe` that the models compute in.
// Magnitudes are those of kernel/contract.h.
#pragma once

#include "field/gcd.h"
#include "field/power.h"
#include "kernel/quadratic/contract.h"

typedef fp2 fe;
typedef fp2x4 fe4;

enum { PART_BYTES = (FP_BITS + 7) / 8 };
#define FE_BYTES (2 * PART_BYTES)

#define fe_add fp2_add
#define fe_sub fp2_sub
#define fe_halve fp2_halve
#define fe_carry fp2_carry
#define fe_mul fp2_mul
#define fe_mul_real fp2_mul_real
#define fe_sqr fp2_sqr
#define fe_is_zero fp2_is_zero
#define fe_conjugate fp2_conjugate
#define fe_times_i fp2_times_i
#define fe4_pack fp2x4_pack
#define fe4_unpack fp2x4_unpack
#define fe4_shuffle fp2x4_shuffle
#define fe4_combine fp2x4_combine
#define fe4_carry fp2x4_carry
#define fe4_mul fp2x4_mul
#define fe4_sqr fp2x4_sqr
#ifdef HAS_VECTOR_NEGATION
#define fe_negate_if fp2_negate_if
#endif
#if HAS_VECTOR_LANES
#define fe4_carry_fully fp2x4_carry_fully
#define fe4_look_up fp2x4_look_up
#define fe4_table fp2x4_table
#define fe4_pack_table fp2x4_pack_table
#define fe4_gather fp2x4_gather
#define fe4_swap_lanes_if fp2x4_swap_lanes_if
#endif

#include "field/common.h"

// fe_sqr as a call, like fe_times.
XL_OUTLINE void fe_square(fe *r, const fe *a) { fe_sqr(r, a); }

XL_OUTLINE void fe_from_real(fe *r, const fp *real) { fp2_from_parts(r, real, &(fp){}); }

// re^2 + im^2, at magnitude 2. With fp_sqr, a wasm module would hold a second copy of the square.
XL_OUTLINE void norm_of_parts(fp *r, const fp *re, const fp *im) {
  fp square;
  fp_mul(&square, im, im);
  fp_mul(r, re, re);
  fp_add(r, r, &square);
}

XL_OUTLINE void fe_norm(fp *r, const fe *a) {
  fp re;
  fp im;
  fp2_parts(&re, &im, a);
  norm_of_parts(r, &re, &im);
}

// The conjugate over the norm, or 0 for 0.
XL_OUTLINE void fe_invert(fe *r, const fe *a) {
  fp norm;
  fe_norm(&norm, a);
  fp_invert(&norm, &norm);
  fe scale;
  fe_from_real(&scale, &norm);
  fe_conjugate(r, a);
  fe_times(r, r, &scale);
}

// True for a square, 0 included, which is when the norm is a square in GF(p).
XL_LOCAL xl_mask fe_is_square(const fe *a) {
  fp norm;
  fe_norm(&norm, a);
  return fp_is_square(&norm);
}

// Reads the real part and then the imaginary part. Returns whether both were below p. If not, the
// low FP_BITS bits of each are taken modulo p.
XL_OUTLINE xl_mask fe_decode(fe *r, const uint8_t *bytes) {
  fp parts[2];
  xl_mask is_reduced = XL_TRUE;
  for (size_t i = 0; i < 2; i++) {
    xl_int value;
    xl_int_from_le(&value, bytes + i * PART_BYTES, PART_BYTES);
    is_reduced &= xl_int_is_less(&value, &FP_MODULUS.value);
    xl_int_truncate(&value, FP_BITS);
    fp_from_int(&parts[i], &value);
  }
  fp2_from_parts(r, &parts[0], &parts[1]);
  return is_reduced;
}

XL_OUTLINE void fe_to_ints(xl_int values[2], const fe *a) {
  fp parts[2];
  fp2_parts(&parts[0], &parts[1], a);
  for (size_t i = 0; i < 2; i++) {
    fp_to_int(&values[i], &parts[i]);
  }
}

XL_LOCAL void fe_encode(uint8_t *bytes, const fe *a) {
  xl_int values[2];
  fe_to_ints(values, a);
  xl_int_to_le(bytes, PART_BYTES, &values[0]);
  xl_int_to_le(bytes + PART_BYTES, PART_BYTES, &values[1]);
}

// True if the imaginary part, or the real part where that is 0, is above (p - 1) / 2.
XL_LOCAL xl_mask fe_is_high(const fe *a) {
  xl_int values[2];
  fe_to_ints(values, a);
  xl_int_copy_if(&values[1], &values[0], xl_int_is_zero(&values[1]));
  xl_int_add(&values[1], &values[1], &values[1]);
  return xl_int_is_less(&FP_MODULUS.value, &values[1]);
}

// Sets r to a square root of u / v and returns true, if there is one. Write u / v = g / n with n
// real, and let s^2 be the norm of g. Then (g + s)^2 = 2 (Re g + s) g, so the root is g + s over
// the root of the real number t = 2n (Re g + s). That takes two powers in GF(p) and no inversion.
XL_OUTLINE xl_mask fe_sqrt_ratio(fe *r, const fe *u, const fe *v) {
  fe root;
  fp re;
  fp im;
  fe_conjugate(&root, v);
  fe_times(&root, &root, u);
  fp2_parts(&re, &im, &root);

  fp norm;
  fp s;
  norm_of_parts(&norm, &re, &im);
  fp_root_power(&s, &norm);
  fp_mul(&s, &s, &norm);
  // For a real g, one of the two choices of s cancels it.
  fp shifted;
  fp_add(&shifted, &re, &s);
  const xl_mask cancels = fp_is_zero(&shifted);
  for (int k = 0; k < FP_LIMBS; k++) {
    s.limb[k] = (fp_limb)xl_select(cancels, (uint64_t)re.limb[k], (uint64_t)s.limb[k]);
  }
  fp_add(&re, &re, &s);

  fp t;
  fp scale;
  fe_norm(&t, v);
  fp_add(&t, &t, &t);
  fp_mul(&t, &t, &re);
  fp_root_power(&scale, &t);
  fp_mul(&re, &re, &scale);
  fp_mul(&im, &im, &scale);
  fp2_from_parts(&root, &re, &im);

  // scale^2 is 1 / t, or -1 / t, which a factor i puts right.
  fe check;
  fe turned;
  fe_square(&check, &root);
  fe_times(&check, &check, v);
  const xl_mask found = fe_equals(&check, u);
  fe_add(&check, &check, u);
  fe_times_i(&turned, &root);
  fe_copy_if(&root, &turned, ~found);
  *r = root;
  return found | fe_is_zero(&check);
}

// Sets r to y / conj(y) and returns true, if a is the square of some y other than 0. That is a over
// the norm of y, and needs one power where y needs two. For the root s of a's norm that is itself
// a square, -2 (Re a + s) is a nonzero square exactly when the norm of y is -s.
XL_LOCAL bool fe_root_phase_vartime(fe *r, const fe *a) {
  fp re;
  fp im;
  fp norm;
  fp inverse;
  fp s;
  fp2_parts(&re, &im, a);
  norm_of_parts(&norm, &re, &im);
  fp_root_power(&inverse, &norm);
  fp_mul(&s, &inverse, &norm);

  fp test = {};
  fp_add(&re, &re, &s);
  fp_sub(&test, &test, &re);
  fp_sub(&test, &test, &re);
  fe_from_real(r, &inverse);
  if (fp_is_square_vartime(&test)) {
    fe_negate(r, r);
  }
  fe_times(r, r, a);

  fe check;
  fe_conjugate(&check, r);
  fe_times(&check, &check, r);
  return fe_equals(&check, &FE_ONE);
}
