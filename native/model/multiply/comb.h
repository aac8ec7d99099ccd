// Multiplication of a fixed point by the mLSB-set comb: Bos, Costello, Longa and Naehrig,
// Algorithm 7. It takes blocks * spacing additions and spacing - 1 doublings.
#pragma once

#include "base/once.h"
#include "integer/recode.h"
#include "model/group.h"
#include "model/multiply/law.h"
#include "model/multiply/subsets.h"

// The paper's w, v and e are the teeth, the blocks and the spacing.
enum { COMB_TEETH = 5, COMB_ENTRIES = 1 << (COMB_TEETH - 1) };

typedef struct {
  entry entries[COMB_ENTRIES];
} comb_block;

// One column more than the order needs, so that the recoding never carries out.
enum { COMB_MIN_COLUMNS = ORDER_BITS / COMB_TEETH + 1 };
#define DIVIDE_UP(a, b) (((a) + (b) - 1) / (b))

enum {
  BASE_SPACING = 4,
  BASE_BLOCKS = DIVIDE_UP(COMB_MIN_COLUMNS, BASE_SPACING),
  // A verifier's table is copied in at each call, so it is kept small.
  KEY_BLOCKS = 3,
  KEY_SPACING = DIVIDE_UP(COMB_MIN_COLUMNS, KEY_BLOCKS),
};

// Entry x of block j is 2^(spacing * j) * (1 + sum of x_m * 2^((m + 1) * columns)) * base.
XL_OUTLINE void comb_build(comb_block *table, const point *base, unsigned blocks,
                           unsigned spacing) {
  point teeth[COMB_TEETH];
  teeth[0] = *base;
  for (int m = 1; m < COMB_TEETH; m++) {
    teeth[m] = teeth[m - 1];
    point_double(&teeth[m], blocks * spacing);
  }
  for (unsigned j = 0; j < blocks; j++) {
    point sums[COMB_ENTRIES];
    for (int m = 0; m < COMB_TEETH && j > 0; m++) {
      point_double(&teeth[m], spacing);
    }
    subset_sums_vartime(sums, teeth, COMB_TEETH);
    entries_from_points(table[j].entries, sums, COMB_ENTRIES);
  }
}

XL_INLINE uint32_t comb_index(const xl_comb_digits *digits, unsigned place, unsigned columns) {
  uint64_t index = 0;
  XL_UNROLL
  for (unsigned m = 0; m + 1 < COMB_TEETH; m++) {
    index |= xl_int_bit(&digits->magnitudes, m * columns + place) << m;
  }
  return (uint32_t)index;
}

// Recodes k or n - k, whichever is odd. Returns true for n - k.
XL_INLINE xl_mask comb_recode(xl_comb_digits *r, const xl_int *k, unsigned columns) {
  xl_int odd;
  const xl_mask negated = xl_make_odd(&odd, k, &ORDER);
  xl_recode_comb(r, &odd, COMB_TEETH, columns);
  return negated;
}

// The body of the next two. Only a public scalar may index the table directly.
XL_INLINE void sum_comb(point *r, const comb_block *table, const xl_int *k, unsigned blocks,
                        unsigned spacing, bool is_public, xl_counts *counts) {
  const unsigned columns = blocks * spacing;
  xl_comb_digits digits;
  const xl_mask negated = comb_recode(&digits, k, columns);

  point_set_identity(r);
  for (unsigned i = spacing; i-- > 0;) {
    for (unsigned j = 0; j < blocks; j++) {
      unsigned place = spacing * j + i;
      uint32_t index = comb_index(&digits, place, columns);
      xl_mask is_negative = xl_mask_from_bit(xl_int_bit(&digits.negative, place)) ^ negated;
      if (is_public) {
        point_add_entry_vartime(r, &table[j].entries[index], is_negative != 0);
      } else {
        entry found;
        xl_lookup(&found, table[j].entries, sizeof found, COMB_ENTRIES, index);
        entry_negate_if(&found, is_negative);
        point_add_entry(r, &found);
      }
    }
    if (i > 0) {
      point_double(r, 1);
    }
    xl_tally(counts, (xl_counts){.doublings = i > 0, .additions = blocks});
  }
}

// For k < n.
XL_OUTLINE void comb_multiply(point *r, const comb_block *table, const xl_int *k, unsigned blocks,
                              unsigned spacing, xl_counts *counts) {
  sum_comb(r, table, k, blocks, spacing, false, counts);
}

XL_OUTLINE void comb_multiply_vartime(point *r, const comb_block *table, const xl_int *k,
                                      unsigned blocks, unsigned spacing) {
  sum_comb(r, table, k, blocks, spacing, true, nullptr);
}

static comb_block base_comb[BASE_BLOCKS];

static void build_base_comb(void) {
  point generator;
  point_set_generator(&generator);
  comb_build(base_comb, &generator, BASE_BLOCKS, BASE_SPACING);
}

XL_LOCAL const comb_block *get_base_comb(void) {
  static xl_once_flag once;
  xl_once(&once, build_base_comb);
  return base_comb;
}

#define PREPARED_KEY_BYTES (KEY_BLOCKS * sizeof(comb_block))
static_assert(PREPARED_KEY_BYTES <= XL_MAX_TABLE_BYTES, "a prepared key must fit the state");

XL_LOCAL void prepare_point_vartime(void *table, const point *key) {
  comb_build(table, key, KEY_BLOCKS, KEY_SPACING);
}

XL_LOCAL void multiply_prepared_vartime(point *r, const void *table, const xl_int *k) {
  comb_multiply_vartime(r, table, k, KEY_BLOCKS, KEY_SPACING);
}
