// The lab's entry for a curve of Yi et al.: their chains on the x-line, and those they compare
// with.
#pragma once

#include "lab/line.h"
#include "lab/nonuniform.h"
#include "model/endomorphism/glv_bases.h"
#include "model/endomorphism/glv_exchange.h"

// For the base points (P, Psi P), (P, Phi P, Psi P) and (P, Phi P, Psi P, Phi Psi P).
static const decomposition TWO_PARTS = TWO_PARTS_DECOMPOSITION;
static const decomposition THREE_PARTS = THREE_PARTS_DECOMPOSITION;
static const decomposition FOUR_PARTS = FOUR_PARTS_DECOMPOSITION;

enum { MAX_DIFFERENCE_ROWS = 40 };

// The start table needs y. With r rows so far, the next base point B takes row 2r, and the rows on
// either side of it are B plus and minus the earlier ones.
static void start_table(difference_row *table, const ratio *x, const ratio *y, unsigned dimension,
                        xl_counts *counts) {
  point bases[GLV_BASES];
  glv_bases(bases, x, y);
  if (dimension == 2) {
    bases[1] = bases[BASE_PSI];
  }

  point sums[MAX_DIFFERENCE_ROWS];
  for (unsigned j = 0; j < dimension; j++) {
    const unsigned earlier = difference_rows(j);
    point *centre = &sums[2 * earlier];
    addend base;
    addend_from_point(&base, &bases[j]);
    *centre = bases[j];
    for (unsigned row = 0; row < earlier; row++) {
      point *plus = centre + row + 1;
      point *minus = centre - row - 1;
      *plus = *minus = sums[row];
      point_negate_if(minus, XL_TRUE);
      point_add_distinct(plus, &base);
      point_add_distinct(minus, &base);
    }
    xl_tally(counts, (xl_counts){.additions = 2 * earlier});
  }

  const unsigned rows = difference_rows(dimension);
  for (unsigned done = 0; done < rows; done += MAX_SHARED_INVERSIONS) {
    const unsigned count =
        rows - done < MAX_SHARED_INVERSIONS ? rows - done : MAX_SHARED_INVERSIONS;
    ratio fractions[MAX_SHARED_INVERSIONS];
    fe affine[MAX_SHARED_INVERSIONS];
    for (unsigned i = 0; i < count; i++) {
      x_from_point(&fractions[i], &sums[done + i]);
    }
    divide_each(affine, fractions, count);
    for (unsigned i = 0; i < count; i++) {
      table[done + i].x = affine[i];
    }
  }
}

XL_INLINE xl_mask run_chain(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input,
                            const decomposition *lattice, bool is_uniform) {
  ratio x = {.den = FE_ONE};
  ratio y;
  const bool is_reduced = lab_decode(&x.num, input->point);
  line_to_cubic(&x);
  if (!is_reduced || !cubic_lift(&y, &x)) {
    return XL_FALSE;
  }
  difference_row table[MAX_DIFFERENCE_ROWS];
  start_table(table, &x, &y, lattice->dimension, counts);

  xl_int scalar = input->k1;
  multiscalar k;
  // The way to the points and back will multiply by this.
  for (int factor = 1; factor < ROUND_TRIP; factor *= 2) {
    xl_mod_halve(&scalar, &scalar, &ORDER);
  }
  decompose(&k, &scalar, lattice);
  if (is_uniform) {
    uniform_chain(&x, table, &k, lattice->dimension, lattice->bits, counts);
  } else {
    nonuniform_chain_vartime(&x, table, &k, counts);
  }
  line_from_cubic(&x);
  return encode_result(encoded, &x);
}

static xl_mask run_djb(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  return run_chain(encoded, counts, input, &TWO_PARTS, true);
}

static xl_mask run_uniform3(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  return run_chain(encoded, counts, input, &THREE_PARTS, true);
}

static xl_mask run_nonuniform3_vartime(xl_encoded *encoded, xl_counts *counts,
                                       const xl_lab_input *input) {
  return run_chain(encoded, counts, input, &THREE_PARTS, false);
}

static xl_mask run_uniform4(xl_encoded *encoded, xl_counts *counts, const xl_lab_input *input) {
  return run_chain(encoded, counts, input, &FOUR_PARTS, true);
}

static const xl_lab_method METHODS[] = {
    {"ladder", XL_LAB_MULTIPLY, true, run_ladder},
    {"djb", XL_LAB_MULTIPLY, true, run_djb},
    {"uniform3", XL_LAB_MULTIPLY, true, run_uniform3},
    {"nonuniform3", XL_LAB_MULTIPLY, false, run_nonuniform3_vartime},
    {"uniform4", XL_LAB_MULTIPLY, true, run_uniform4},
};

const xl_lab INSTANCE_LAB = {
    .methods = METHODS,
    .method_count = XL_COUNT(METHODS),
    .has_order_n_vartime = has_order_n_vartime,
};
