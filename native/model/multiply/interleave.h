// Sums of public multiples that share their doublings: interleaved w-NAF, as in Bos, Costello,
// Longa and Naehrig, Algorithm 9, but with additions that take equal operands.
#pragma once

#include "base/once.h"
#include "model/multiply/window.h"

enum {
  TERM_WIDTH = 5,
  TERM_ENTRIES = 1 << (TERM_WIDTH - 2),
  GENERATOR_WIDTH = 8,
  GENERATOR_ENTRIES = 1 << (GENERATOR_WIDTH - 2),
};

// With co-Z additions, the cheaper additions of entries repay their inversion.
#if HAS_CO_Z
typedef entry term_multiple;
#define odd_term_multiples odd_entries
#define add_term_multiple_vartime point_add_entry_vartime
#else
typedef addend term_multiple;
#define add_term_multiple_vartime point_add_vartime

XL_LOCAL void odd_term_multiples(addend *r, const point *p, uint32_t count) {
  point multiples[TERM_ENTRIES];
  odd_multiples(multiples, p, count);
  for (size_t j = 0; j < count; j++) {
    addend_from_point(&r[j], &multiples[j]);
  }
}
#endif

typedef struct {
  term_multiple multiples[TERM_ENTRIES];
  xl_wnaf scalar;
} term;

XL_LOCAL void term_init_vartime(term *r, const point *p, const xl_int *k, xl_counts *counts) {
  odd_term_multiples(r->multiples, p, TERM_ENTRIES);
  tally_odd_multiples(counts, TERM_ENTRIES);
  xl_recode_wnaf_vartime(&r->scalar, k, TERM_WIDTH);
}

// A scalar and a table of a fixed point's odd multiples.
typedef struct {
  const entry *multiples;
  xl_wnaf scalar;
} fixed_term;

// The odd multiples of [2^doublings]G.
XL_OUTLINE void build_fixed_multiples(entry table[GENERATOR_ENTRIES], unsigned doublings) {
  point base;
  point_set_generator(&base);
  if (doublings > 0) {
    point_double(&base, doublings);
  }
  point multiples[GENERATOR_ENTRIES];
  odd_multiples(multiples, &base, GENERATOR_ENTRIES);
  for (size_t start = 0; start < GENERATOR_ENTRIES; start += MAX_SHARED_INVERSIONS) {
    entries_from_points(&table[start], &multiples[start], MAX_SHARED_INVERSIONS);
  }
}

static entry generator_multiples[GENERATOR_ENTRIES];

static void build_generator_multiples(void) { build_fixed_multiples(generator_multiples, 0); }

XL_LOCAL void generator_term_init_vartime(fixed_term *r, const xl_int *k) {
  static xl_once_flag once;
  xl_once(&once, build_generator_multiples);
  r->multiples = generator_multiples;
  xl_recode_wnaf_vartime(&r->scalar, k, GENERATOR_WIDTH);
}

// Doublings wait until an addition needs them, since a run of them is cheaper.
XL_INLINE void catch_up(point *r, unsigned *doublings) {
  if (*doublings > 0) {
    point_double(r, *doublings);
  }
  *doublings = 0;
}

XL_OUTLINE void interleave_vartime(point *r, const fixed_term *fixed, size_t fixed_count,
                                   const term *terms, size_t count, xl_counts *counts) {
  unsigned length = 0;
  for (size_t t = 0; t < fixed_count; t++) {
    length = fixed[t].scalar.length > length ? fixed[t].scalar.length : length;
  }
  for (size_t t = 0; t < count; t++) {
    length = terms[t].scalar.length > length ? terms[t].scalar.length : length;
  }
  point_set_identity(r);
  unsigned doublings = 0;
  for (unsigned i = length; i-- > 0;) {
    for (size_t t = 0; t < count; t++) {
      int digit = (int)terms[t].scalar.digit[i];
      if (digit != 0) {
        catch_up(r, &doublings);
        add_term_multiple_vartime(r, &terms[t].multiples[__builtin_abs(digit) >> 1], digit < 0);
        xl_tally(counts, (xl_counts){.additions = 1});
      }
    }
    for (size_t t = 0; t < fixed_count; t++) {
      int digit = (int)fixed[t].scalar.digit[i];
      if (digit != 0) {
        catch_up(r, &doublings);
        point_add_entry_vartime(r, &fixed[t].multiples[__builtin_abs(digit) >> 1], digit < 0);
        xl_tally(counts, (xl_counts){.additions = 1});
      }
    }
    doublings += i > 0;
    xl_tally(counts, (xl_counts){.doublings = i > 0});
  }
  catch_up(r, &doublings);
}
