// The operations behind `binaryField`, once or in a chain that is long enough to time.
#pragma once

#include "lab/binary/comb.h"
#include "lab/binary/euclid.h"
#include "lab/lab.h"
#include "model/binary/halving.h"

typedef void field_step(fe *r, const fe *a, const fe *b);

// A step that takes one operand ignores `b`. A division finds b / a.
#define FIELD_STEP(name) static void name(fe *r, const fe *a, __attribute__((unused)) const fe *b)

FIELD_STEP(step_square) { fe_sqr(r, a); }
FIELD_STEP(step_sqrt) { fe_sqrt(r, a); }
FIELD_STEP(step_trace) { *r = (fe){{{fe_trace(a)}}}; }
FIELD_STEP(step_half_trace_vartime) { fe_half_trace_vartime(r, a); }
FIELD_STEP(step_invert_eea_vartime) { divide_eea_vartime(r, &FE_ONE, a, FE_WORDS); }
FIELD_STEP(step_invert_bea_vartime) { divide_bea_vartime(r, &FE_ONE, a); }
FIELD_STEP(step_invert_aia_vartime) { divide_aia_vartime(r, &FE_ONE, a, FE_WORDS); }
FIELD_STEP(step_invert) { fe_invert(r, a); }
FIELD_STEP(step_divide_eea_vartime) { divide_eea_vartime(r, b, a, 2 * FE_WORDS); }
FIELD_STEP(step_divide_bea_vartime) { divide_bea_vartime(r, b, a); }
FIELD_STEP(step_divide_aia_vartime) { divide_aia_vartime(r, b, a, 2 * FE_WORDS); }

FIELD_STEP(step_divide) {
  fe_invert(r, a);
  fe_times(r, r, b);
}

static field_step *const FIELD_STEPS[] = {
    [XL_LAB_FIELD_MUL] = fe_times,
    [XL_LAB_FIELD_MUL_COMB] = comb_product_vartime,
    [XL_LAB_FIELD_SQUARE] = step_square,
    [XL_LAB_FIELD_SQRT] = step_sqrt,
    [XL_LAB_FIELD_TRACE] = step_trace,
    [XL_LAB_FIELD_HALF_TRACE] = step_half_trace_vartime,
    [XL_LAB_FIELD_INVERT_EEA] = step_invert_eea_vartime,
    [XL_LAB_FIELD_INVERT_BEA] = step_invert_bea_vartime,
    [XL_LAB_FIELD_INVERT_AIA] = step_invert_aia_vartime,
    [XL_LAB_FIELD_INVERT_ITOH_TSUJII] = step_invert,
    [XL_LAB_FIELD_DIVIDE_EEA] = step_divide_eea_vartime,
    [XL_LAB_FIELD_DIVIDE_BEA] = step_divide_bea_vartime,
    [XL_LAB_FIELD_DIVIDE_AIA] = step_divide_aia_vartime,
    [XL_LAB_FIELD_DIVIDE_ITOH_TSUJII] = step_divide,
};

// Euclid's loops would never end on zero. Itoh and Tsujii's chain needs no such branch.
static bool is_euclidean(unsigned operation) {
  return (operation >= XL_LAB_FIELD_INVERT_EEA && operation <= XL_LAB_FIELD_INVERT_AIA) ||
         (operation >= XL_LAB_FIELD_DIVIDE_EEA && operation <= XL_LAB_FIELD_DIVIDE_AIA);
}

// Every way to invert takes zero to zero. Between steps `b` is added, so that a chain does not
// repeat itself and train the branch predictor.
static void run_field_steps(fe *a, const fe *b, unsigned operation, unsigned steps) {
  const bool skips_zero = is_euclidean(operation);
  for (unsigned i = 0; i < steps; i++) {
    if (i > 0) {
      fe_add(a, a, b);
    }
    if (!skips_zero || !fe_is_zero(a)) {
      FIELD_STEPS[operation](a, a, b);
    }
  }
}

// The x of G after that many doublings or halvings.
static void run_point_steps(fe *x, unsigned operation, unsigned steps) {
  entry result = GENERATOR;
  if (operation == XL_LAB_POINT_DOUBLE) {
    point doubled;
    point_set_generator(&doubled);
    point_double(&doubled, steps);
    entries_from_points(&result, &doubled, 1);
  } else {
    for (unsigned i = 0; i < steps; i++) {
      halve_vartime(&result);
    }
  }
  *x = result.x;
}

// Returns false for an unknown operation, or an operand that is not below 2^m.
static bool field_operation(xl_int *r, uint8_t code, const xl_int *a, const xl_int *b) {
  const unsigned operation = code % XL_LAB_CHAINED;
  const unsigned steps = code >= XL_LAB_CHAINED ? XL_LAB_CHAIN_STEPS : 1;
  fe value;
  fe other;
  const xl_mask are_elements = fe_from_int(&value, a) & fe_from_int(&other, b);
  if (operation < XL_COUNT(FIELD_STEPS)) {
    run_field_steps(&value, &other, operation, steps);
  } else if (operation <= XL_LAB_POINT_HALVE) {
    run_point_steps(&value, operation, steps);
  } else {
    return false;
  }
  fe_to_int(r, &value);
  return are_elements & 1;
}
