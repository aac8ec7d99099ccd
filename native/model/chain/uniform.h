// The uniform differential addition chain, in constant time. In two dimensions it is Bernstein's
// (Costello, Hisil and Smith, Algorithm 6); in three and four, Definitions 1 and 2 of Yi et al.
//
// At level i let K = k >> i. The cube K + {0, 1}^d has one corner E[q] of each parity pattern q.
// The chain holds the all-even and the all-odd corner, and one of each other pair of opposites.
// With t the XOR of bits i and i + 1, every case that the papers print is
//
//   E[q] = E'[t & ~q] + E'[t | q], where E' is the level above,
//
// and the difference is the vector q, negated where bit i + 1 is set.
#pragma once

#include "model/chain/differences.h"
#include "model/counts.h"

enum { MAX_CHAIN_BITS = 128, MAX_SLOTS = 1 + (1 << (MAX_DIMENSION - 1)) };

typedef struct {
  ratio x;
} XL_VECTOR_ALIGNED corner;

XL_INLINE uint32_t all_odd(unsigned dimension) { return (1U << dimension) - 1; }

XL_INLINE uint32_t last_slot(unsigned dimension) { return 1U << (dimension - 1); }

// Opposite corners share a slot, except that the all-odd one has the last to itself.
XL_INLINE uint32_t slot_of(uint32_t pattern, unsigned dimension) {
  const uint64_t lower =
      pattern ^ (xl_mask_from_bit(pattern >> (dimension - 1)) & all_odd(dimension));
  return (uint32_t)xl_select(xl_mask_if_zero(pattern ^ all_odd(dimension)), last_slot(dimension),
                             lower);
}

// The papers' e_j: of a slot's two patterns, the one with fewer bits, or else the one with bit 0.
XL_INLINE uint32_t light_pattern(uint32_t slot, unsigned dimension) {
  const unsigned weight = (slot & 1) + ((slot >> 1) & 1) + (slot >> 2);
  return 2 * weight < dimension + (slot & 1) ? slot : slot ^ all_odd(dimension);
}

// Bit `slot` of a selector is set where that slot holds the opposite of its light pattern.
XL_INLINE uint32_t held_pattern(uint32_t selector, uint32_t slot, unsigned dimension) {
  if (slot == last_slot(dimension)) {
    return all_odd(dimension);
  }
  return light_pattern(slot, dimension) ^
         ((uint32_t)xl_mask_from_bit(selector >> slot) & all_odd(dimension));
}

// Level 0 must hold k itself. The other choices are free, and are those of the papers' examples.
XL_INLINE uint32_t first_selector(uint32_t parities, unsigned dimension) {
  uint64_t selector = 0;
  for (uint32_t slot = 1; slot < last_slot(dimension); slot++) {
    selector |= ~xl_mask_if_zero(light_pattern(slot, dimension) ^ parities) & (1U << slot);
  }
  return (uint32_t)(selector & ~xl_mask_if_zero(parities ^ all_odd(dimension)));
}

// The level above must hold every subset and superset of t that is asked for.
XL_INLINE uint32_t selector_above(uint32_t selector, uint32_t t, unsigned dimension) {
  uint64_t above = 0;
  for (uint32_t slot = 1; slot < last_slot(dimension); slot++) {
    const uint32_t heavy = light_pattern(slot, dimension) ^ all_odd(dimension);
    above |= (xl_mask_if_zero(heavy & ~t) | xl_mask_if_zero(t & ~heavy)) & (1U << slot);
  }
  above = xl_select(xl_mask_if_zero(t), selector, above);
  return (uint32_t)xl_select(xl_mask_if_zero(t ^ all_odd(dimension)), ~selector, above);
}

XL_INLINE void find_corner(corner *r, const corner *level, uint32_t pattern, unsigned dimension) {
  xl_lookup(r, level, sizeof *r, last_slot(dimension) + 1, slot_of(pattern, dimension));
}

XL_INLINE void find_difference(difference_row *r, const difference_row *table, uint32_t pattern,
                               uint32_t negated, unsigned dimension) {
  xl_lookup(r, table, sizeof *r, difference_rows(dimension),
            difference_index(pattern & ~negated, pattern & negated, dimension));
}

// Every part is below 2^bits, and bits <= MAX_CHAIN_BITS. Leading zeros do no harm.
XL_INLINE void uniform_chain(ratio *r, const difference_row *table, const multiscalar *k,
                             unsigned dimension, unsigned bits, xl_counts *counts) {
  const uint32_t last = last_slot(dimension);
  uint8_t patterns[MAX_CHAIN_BITS + 1];
  uint8_t selectors[MAX_CHAIN_BITS + 1];
  patterns[0] = (uint8_t)pattern_at(k, dimension, 0);
  selectors[0] = (uint8_t)first_selector(patterns[0], dimension);
  for (unsigned i = 1; i <= bits; i++) {
    patterns[i] = (uint8_t)pattern_at(k, dimension, i);
    selectors[i] =
        (uint8_t)selector_above(selectors[i - 1], patterns[i - 1] ^ patterns[i], dimension);
  }

  corner levels[2][MAX_SLOTS];
  difference_row difference;
  line_identity(&levels[bits % 2][0].x);
  for (uint32_t slot = 1; slot <= last; slot++) {
    find_difference(&difference, table, held_pattern(selectors[bits], slot, dimension), 0,
                    dimension);
    levels[bits % 2][slot].x = (ratio){difference.x, FE_ONE};
  }
  // The all-odd corner is (1, ..., 1) at the top two levels, so the first step has one sum fewer.
  levels[(bits - 1) % 2][last] = levels[bits % 2][last];

  for (unsigned i = bits; i-- > 0;) {
    const corner *above = levels[(i + 1) % 2];
    corner *level = levels[i % 2];
    const uint32_t t = patterns[i] ^ patterns[i + 1];
    const uint32_t sums = i == bits - 1 ? last - 1 : last;
    corner left;
    corner right;
    find_corner(&left, above, t, dimension);
    x_double(&level[0].x, &left.x);
    for (uint32_t slot = 1; slot <= sums; slot++) {
      const uint32_t q = held_pattern(selectors[i], slot, dimension);
      find_difference(&difference, table, q, patterns[i + 1], dimension);
      if (slot == last) {
        x_add(&level[slot].x, &above[0].x, &above[last].x, &difference.x);
      } else {
        find_corner(&left, above, t & ~q, dimension);
        find_corner(&right, above, t | q, dimension);
        x_add(&level[slot].x, &left.x, &right.x, &difference.x);
      }
    }
    // In two dimensions the doubled point is also a summand, and the paper counts the pair as one.
    const uint32_t paired = dimension == 2 && sums == last;
    xl_tally(
        counts,
        (xl_counts){.doublings = 1 - paired, .additions = sums - paired, .ladder_steps = paired});
  }
  corner result;
  find_corner(&result, levels[0], patterns[0], dimension);
  *r = result.x;
}
