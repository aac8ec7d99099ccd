// Left-to-right halving: Fong, Hankerson, Lopez and Menezes, Algorithm 4.15, and its interleaved
// form in section 4.4. The accumulator is halved, so it stays affine and each addition divides.
#pragma once

#include "model/binary/halving.h"
#include "model/multiply/interleave.h"

typedef struct {
  fe x;
  fe y;
} affine;

// A halving leaves (x, lambda), and an addition leaves (x, y). Either one feeds a halving.
typedef struct {
  enum { HOLDS_IDENTITY, HOLDS_LAMBDA, HOLDS_Y } form;
  union {
    entry halved;
    affine sum;
  };
} accumulator;

static void affine_from_entry(affine *r, const entry *a) {
  fe y_over_x;
  fe_add(&y_over_x, &a->lambda, &a->x);
  r->x = a->x;
  fe_times(&r->y, &y_over_x, &a->x);
}

static void accumulator_halve_vartime(accumulator *r) {
  if (r->form == HOLDS_LAMBDA) {
    halve_vartime(&r->halved);
  } else if (r->form == HOLDS_Y) {
    const affine p = r->sum;
    fe slope;
    fe t;
    halving_slope_vartime(&slope, &p.x);
    fe_times(&t, &slope, &p.x);
    fe_add(&t, &t, &p.y);
    choose_half(&r->halved, &p.x, &slope, &t);
    r->form = HOLDS_LAMBDA;
  }
}

// The slope of the line through two points. Returns false if it is vertical.
static bool slope_between_vartime(fe *slope, const affine *p, const affine *q) {
  fe rise;
  fe run;
  fe_add(&rise, &p->y, &q->y);
  fe_add(&run, &p->x, &q->x);
  if (fe_is_zero(&run)) {
    if (!fe_is_zero(&rise)) {
      return false;
    }
    fe_sqr_times(&rise, &p->x, 1);
    fe_add(&rise, &rise, &p->y);
    run = p->x;
  }
  fe_invert(&run, &run);
  fe_times(slope, &rise, &run);
  return true;
}

// x' = s^2 + s + x1 + x2 + 1 and y' = s (x1 + x') + x' + y1, for the slope s.
static void accumulator_add_vartime(accumulator *r, const affine *a, bool subtract) {
  affine q = *a;
  if (subtract) {
    fe_add(&q.y, &q.y, &q.x);
  }
  if (r->form == HOLDS_IDENTITY) {
    *r = (accumulator){.form = HOLDS_Y, .sum = q};
    return;
  }
  affine p = r->sum;
  if (r->form == HOLDS_LAMBDA) {
    affine_from_entry(&p, &r->halved);
  }
  fe slope;
  if (!slope_between_vartime(&slope, &p, &q)) {
    r->form = HOLDS_IDENTITY;
    return;
  }
  affine sum;
  fe_sqr_times(&sum.x, &slope, 1);
  fe_add(&sum.x, &sum.x, &slope);
  fe_add(&sum.x, &sum.x, &q.x);
  fe_add_bit(&sum.x, 1);
  fe_times(&sum.y, &slope, &sum.x);
  fe_add(&sum.x, &sum.x, &p.x);
  fe_add(&sum.y, &sum.y, &sum.x);
  fe_add(&sum.y, &sum.y, &p.y);
  *r = (accumulator){.form = HOLDS_Y, .sum = sum};
}

static void point_from_accumulator(point *r, const accumulator *a) {
  if (a->form == HOLDS_IDENTITY) {
    point_set_identity(r);
  } else if (a->form == HOLDS_LAMBDA) {
    point_from_entry(r, &a->halved);
  } else {
    fe_sqr_times(&r->x, &a->sum.x, 1);
    fe_add(&r->lambda, &r->x, &a->sum.y);
    r->z = a->sum.x;
  }
}

// A scalar in the form of Lemma 4.13, and the odd multiples of its point.
typedef struct {
  const affine *multiples;
  xl_wnaf scalar;
} halving_term;

// The paper's widths. Its 6 for G gives a table that one shared inversion makes affine.
enum { POINT_HALVING_WIDTH = 5, BASE_HALVING_WIDTH = 6 };
#define ODD_MULTIPLES(width) (1 << ((width) - 2))

static void affine_odd_multiples(affine *r, const entry *p, uint32_t count, xl_counts *counts) {
  point base;
  entry entries[MAX_SHARED_INVERSIONS];
  point_from_entry(&base, p);
  odd_entries(entries, &base, count);
  tally_odd_multiples(counts, count);
  for (uint32_t i = 0; i < count; i++) {
    affine_from_entry(&r[i], &entries[i]);
  }
}

static affine base_halving_multiples[ODD_MULTIPLES(BASE_HALVING_WIDTH)];

static void build_base_halving_multiples(void) {
  affine_odd_multiples(base_halving_multiples, &GENERATOR, XL_COUNT(base_halving_multiples),
                       nullptr);
}

// [k]P, plus [base_scalar]G unless that is nullptr.
static void halve_left_to_right_vartime(point *r, const xl_int *base_scalar, const entry *p,
                                        const xl_int *k, xl_counts *counts) {
  affine multiples[ODD_MULTIPLES(POINT_HALVING_WIDTH)];
  halving_term terms[] = {{.multiples = multiples}, {.multiples = base_halving_multiples}};
  affine_odd_multiples(multiples, p, XL_COUNT(multiples), counts);
  recode_for_halving_vartime(&terms[0].scalar, k, POINT_HALVING_WIDTH);
  if (base_scalar != nullptr) {
    static xl_once_flag once;
    xl_once(&once, build_base_halving_multiples);
    recode_for_halving_vartime(&terms[1].scalar, base_scalar, BASE_HALVING_WIDTH);
  }

  accumulator sum = {.form = HOLDS_IDENTITY};
  for (unsigned i = 0; i <= ORDER_BITS; i++) {
    xl_tally(counts, (xl_counts){.halvings = sum.form != HOLDS_IDENTITY});
    accumulator_halve_vartime(&sum);
    for (size_t t = 0; t < XL_COUNT(terms); t++) {
      const int digit = (int)terms[t].scalar.digit[i];
      if (digit != 0) {
        accumulator_add_vartime(&sum, &terms[t].multiples[__builtin_abs(digit) >> 1], digit < 0);
        xl_tally(counts, (xl_counts){.additions = 1});
      }
    }
  }
  point_from_accumulator(r, &sum);
}
