// The multiples of P and of Psi P by the digits of eisenstein_digits.h. They are affine points of
// a scaled curve, where the formulas serve too because they do not use b. So the key's y need not
// be known: it is part of the scale.
#pragma once

#include "model/endomorphism/eisenstein_digits.h"
#include "model/endomorphism/glv_curve.h"
#include "model/weierstrass/co_z.h"

typedef struct {
  entry of_key[DIGIT_ROWS];
  entry of_image[DIGIT_ROWS];
  // An x comes back to the key's curve when it is divided by this.
  fe scale_squared;
} digit_table;

// What 1, Phi and Phi^2 multiply x by. They are real.
static const struct {
  fe factor;
} XL_VECTOR_ALIGNED TURNS[3] = EISENSTEIN_TURN_ELEMENTS;

// The walk that fills a table after P and 2P. Each stride multiplies the step, at first P, by a
// unit and adds it to the last row. With two rows, the first is the step less that row.
static const struct {
  uint8_t unit;
  uint8_t rows;
} STRIDES[] = EISENSTEIN_STRIDES;

XL_OUTLINE void multiply_by_unit(entry *r, uint32_t unit) {
  typeof_unqual(TURNS[0]) turn;
  xl_lookup(&turn, TURNS, sizeof turn, XL_COUNT(TURNS), unit & UNIT_TURNS);
  fe_mul_real(&r->x, &r->x, &turn.factor);
  entry_negate_if(r, xl_mask_from_bit(unit >> UNIT_IS_NEGATIVE_BIT));
}

// P and 2P, with Z = y.
static void start_rows(entry rows[2], const fe *x, const fe *x_squared, const fe *y_squared) {
  fe_times(&rows[0].x, x, y_squared);
  fe_square(&rows[0].y, y_squared);
  const co_z_chord tangent = {.p = rows[0], .q_x = rows[0].x};
  fe slope;
  three_halves(&slope, x_squared);
  co_z_finish(&rows[1], &tangent, &slope);
}

// Each stride's Z is the one before times its gap.
static void walk_rows(entry rows[DIGIT_ROWS], fe *gaps) {
  entry step = rows[0];
  entry *last = &rows[1];
  for (size_t i = 0; i < XL_COUNT(STRIDES); i++) {
    co_z_chord line;
    fe slope;
    multiply_by_unit(&step, STRIDES[i].unit);
    co_z_begin(&line, &step, last);
    if (STRIDES[i].rows == 2) {
      fe_add(&slope, &step.y, &last->y);
      co_z_finish(last + 1, &line, &slope);
    }
    fe_sub(&slope, &step.y, &last->y);
    last += STRIDES[i].rows;
    co_z_finish(last, &line, &slope);
    step = line.p;
    gaps[i] = line.gap;
  }
}

// Gives all rows one Z: the first row's times the real number `scale`.
static void align_rows(entry rows[DIGIT_ROWS], fe *scale, const fe *gaps) {
  *scale = gaps[0];
  for (size_t i = 1; i < XL_COUNT(STRIDES); i++) {
    fe_times(scale, scale, &gaps[i]);
  }
  fe_conjugate(scale, scale);
  entry *first = &rows[DIGIT_ROWS];
  for (size_t i = XL_COUNT(STRIDES); i-- > 0;) {
    first -= STRIDES[i].rows;
    rescale(first, STRIDES[i].rows, scale);
    fe_times(scale, scale, &gaps[i]);
  }
  rescale(rows, 2, scale);
}

// False if x belongs to the twist.
static bool build_digit_table_vartime(digit_table *r, const fe *x) {
  fe x_squared;
  fe y_squared;
  fe phase;
  fe_square(&x_squared, x);
  fe_times(&y_squared, &x_squared, x);
  fe_add(&y_squared, &y_squared, &CUBIC_A6);
  if (!fe_root_phase_vartime(&phase, &y_squared)) {
    return false;
  }

  fe gaps[XL_COUNT(STRIDES)];
  start_rows(r->of_key, x, &x_squared, &y_squared);
  walk_rows(r->of_key, gaps);
  align_rows(r->of_key, &r->scale_squared, gaps);
  fe_square(&r->scale_squared, &r->scale_squared);
  fe_times(&r->scale_squared, &r->scale_squared, &y_squared);

  // Psi conjugates Z too, which y / conj(y) undoes.
  entry factors = {MAPS.psi_x, MAPS.psi_y};
  rescale(&factors, 1, &phase);
  for (int row = 0; row < DIGIT_ROWS; row++) {
    entry *image = &r->of_image[row];
    *image = r->of_key[row];
    conjugate_and_scale(&image->x, &image->y, &factors.x, &factors.y);
  }
  return true;
}
