// The endomorphism psi of the Q-curve: Costello, Hisil and Smith, section 2 and Proposition 1.
// The formulas on x serve the curve and its twist alike.
#pragma once

#include "model/chain/uniform.h"
#include "model/endomorphism/decompose.h"
#include "model/line/cubic.h"

static const struct {
  fe k; // -A / (2 conj(A))
  fe c; // 2 k^2 sqrt(-2) A^((p - 1) / 2), with the sign for which psi acts as lambda
} PSI = PSI_ELEMENTS;

// Both parts have exactly 128 bits.
static const decomposition THEOREM_3 = THEOREM_3_DECOMPOSITION;

// The rows of model/chain/differences.h for the base points P and psi(P).
enum { ROW_P, ROW_PSI_MINUS_ONE, ROW_PSI, ROW_PSI_PLUS_ONE, PSI_ROWS };

// psi(x) = k conj((x^2 + A x + 1) / x). The paper's projective form exchanges A and conj(A).
XL_OUTLINE void psi_x(ratio *r, const ratio *x) {
  fe num;
  quadratic_form(&num, x, &CUBIC_A2, &FE_ONE);
  fe_times(&r->den, &x->num, &x->den);
  fe_conjugate(&r->den, &r->den);
  fe_conjugate(&num, &num);
  fe_times(&r->num, &num, &PSI.k);
}

// The y of psi(x, y) is (c / 2) conj(y (1 - 1 / x^2)).
XL_LOCAL void psi_y(ratio *r, const ratio *x, const fe *y) {
  fe gap;
  fe_square(&r->den, &x->num);
  fe_square(&gap, &x->den);
  fe_sub(&gap, &r->den, &gap);
  fe_times(&gap, &gap, y);
  fe_conjugate(&gap, &gap);
  fe_times(&r->num, &gap, &PSI.c);
  fe_conjugate(&r->den, &r->den);
  fe_add(&r->den, &r->den, &r->den);
}

// x(P), and its images under psi - 1, psi and psi + 1. P must not have order 2.
XL_OUTLINE void psi_images(ratio images[PSI_ROWS], const fe *x) {
  images[ROW_P] = (ratio){*x, FE_ONE};
  psi_x(&images[ROW_PSI], &images[ROW_P]);
  const ratio *s = &images[ROW_PSI];

  // f(x)^((p + 1) / 2) is the norm of y. No other root of the norm of f(x) will do: its sign
  // decides which image is which.
  fe gap;
  fe t;
  quadratic_form(&gap, &images[ROW_P], &CUBIC_A2, &FE_ONE);
  fe_times(&gap, &gap, x);
  for (int i = 0; i < FP_BITS - 1; i++) {
    fe_sqr(&gap, &gap);
  }
  fe_square(&t, &s->den);
  fe_sub(&t, &t, &FE_ONE);
  fe_times(&gap, &gap, &t);
  fe_times(&gap, &gap, &PSI.c);

  // With u = x Z: (x X + Z)(u + X) + 2 A u X -+ gap, over (u - X)^2.
  fe u;
  fe middle;
  fe_times(&u, x, &s->den);
  fe_times(&middle, x, &s->num);
  fe_add(&middle, &middle, &s->den);
  fe_add(&t, &u, &s->num);
  fe_times(&middle, &middle, &t);
  fe_times(&t, &u, &s->num);
  fe_times(&t, &t, &CUBIC_A2);
  fe_add(&t, &t, &t);
  fe_add(&middle, &middle, &t);
  fe_carry(&middle, &middle);
  fe_sub(&images[ROW_PSI_PLUS_ONE].num, &middle, &gap);
  fe_add(&images[ROW_PSI_MINUS_ONE].num, &middle, &gap);
  fe_sub(&t, &u, &s->num);
  fe_square(&images[ROW_PSI_PLUS_ONE].den, &t);
  images[ROW_PSI_MINUS_ONE].den = images[ROW_PSI_PLUS_ONE].den;
}

// x([k0]P + [k1]psi(P)) by the uniform chain, for parts of 128 bits.
XL_OUTLINE void psi_chain(ratio *r, const fe *x, const multiscalar *k, xl_counts *counts) {
  ratio images[PSI_ROWS];
  fe affine[PSI_ROWS];
  difference_row table[PSI_ROWS];
  psi_images(images, x);
  divide_each(affine, images, PSI_ROWS);
  for (int row = 0; row < PSI_ROWS; row++) {
    table[row].x = affine[row];
  }
  uniform_chain(r, table, k, 2, MAX_CHAIN_BITS, counts);
}
