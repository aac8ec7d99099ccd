// The multiplication of glv_exchange.h where a is 0. A scalar is two Eisenstein integers, one for P
// and one for Psi P. The two multiples of each window are first added as affine points, which costs
// half as much once all windows share the inversion.
#pragma once

#include "model/endomorphism/decompose.h"
#include "model/endomorphism/eisenstein_table.h"
#include "model/line/jacobian_map.h"
#include "model/line/keys.h"
#include "model/weierstrass/zero_a.h"

static const decomposition EISENSTEIN_PARTS = EISENSTEIN_DECOMPOSITION;

typedef struct {
  entry of_key;
  entry of_image;
  digit for_key;
  digit for_image;
} window_pair;

static void look_up_windows(window_pair *pairs, const digit_table *table, const xl_int *k) {
  multiscalar parts;
  uint32_t carries[4] = {};
  decompose(&parts, k, &EISENSTEIN_PARTS);
  for (unsigned i = 0; i < EISENSTEIN_WINDOWS; i++) {
    window_pair *pair = &pairs[i];
    pair->for_key = next_digit(&parts.part[0], i, &carries[0]);
    pair->for_image = next_digit(&parts.part[2], i, &carries[2]);
    xl_lookup(&pair->of_key, table->of_key, sizeof(entry), DIGIT_ROWS, pair->for_key.row);
    xl_lookup(&pair->of_image, table->of_image, sizeof(entry), DIGIT_ROWS, pair->for_image.row);
    multiply_by_unit(&pair->of_key, pair->for_key.unit);
    multiply_by_unit(&pair->of_image, pair->for_image.unit);
  }
}

// The chord rule, given 1 over the gap between the two x. The sum has magnitudes 3 and 2.
XL_OUTLINE void add_pair(entry *r, const window_pair *pair, const fe *inverse_gap) {
  const entry *p = &pair->of_key;
  const entry *q = &pair->of_image;
  fe slope;
  fe_sub(&slope, &p->y, &q->y);
  fe_mul(&slope, &slope, inverse_gap);
  fe_sqr(&r->x, &slope);
  fe_sub(&r->x, &r->x, &p->x);
  fe_sub(&r->x, &r->x, &q->x);
  fe_sub(&r->y, &q->x, &r->x);
  fe_mul(&r->y, &r->y, &slope);
  fe_sub(&r->y, &r->y, &q->y);
  xl_copy_if(r, p, sizeof *r, digit_is_zero(pair->for_image));
  xl_copy_if(r, q, sizeof *r, digit_is_zero(pair->for_key));
}

// Two points with one x, or the identity, would give a nonzero vector of the lattice. In a pair,
// where a digit 0 stands in as 1, that vector would be too short. So it would in the sums above
// window 0, which are never the zero vector because the top digits are not 0.
static void add_windows(point *r, const window_pair *pairs) {
  fe gaps[EISENSTEIN_WINDOWS];
  fe scratch[EISENSTEIN_WINDOWS];
  for (unsigned i = 0; i < EISENSTEIN_WINDOWS; i++) {
    fe_sub(&gaps[i], &pairs[i].of_key.x, &pairs[i].of_image.x);
  }
  fe_invert_each_nonzero(gaps, scratch, EISENSTEIN_WINDOWS);

  entry term;
  add_pair(&term, &pairs[EISENSTEIN_WINDOWS - 1], &gaps[EISENSTEIN_WINDOWS - 1]);
  *r = (point){term.x, term.y, FE_ONE};
  for (unsigned i = EISENSTEIN_WINDOWS - 1; i-- > 0;) {
    add_pair(&term, &pairs[i], &gaps[i]);
    point_double(r, RESIDUE_BITS);
    const point before = *r;
    if (i > 0) {
      add_distinct(r, &term, nullptr);
    } else {
      add_complete(r, &term, nullptr);
    }
    point_copy_if(r, &before, digit_is_zero(pairs[i].for_key) & digit_is_zero(pairs[i].for_image));
  }
}

// The order is prime, so the key takes no factor.
XL_OUTLINE bool glv_multiply(ratio *r, xl_bytes key, const xl_int *k,
                             [[maybe_unused]] bool keeps_key_factor) {
  fe x;
  digit_table table;
  if (!decode_key(&x, key) || !build_digit_table_vartime(&table, &x)) {
    return false;
  }
  window_pair pairs[EISENSTEIN_WINDOWS];
  point sum;
  look_up_windows(pairs, &table, k);
  add_windows(&sum, pairs);
  x_from_point(r, &sum);
  fe_times(&r->den, &r->den, &table.scale_squared);
  return true;
}
