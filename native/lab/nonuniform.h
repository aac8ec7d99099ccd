// The faster three-dimensional chain of Yi et al., section 4.2, in variable time. Level i holds
// (k >> i) + o for a set of four offsets o in {0, 1}^3. A set has bit o for each of its offsets.
#pragma once

#include "integer/int.h"
#include "model/chain/uniform.h"

#define OFFSET(pattern) (1U << (pattern))

// The paper's five types: C0, C1 = LIGHT and one heavy offset, C2 = HEAVY and one light offset,
// C3 = two of each, and C4.
enum {
  LIGHT = OFFSET(1) | OFFSET(2) | OFFSET(4),
  HEAVY = OFFSET(3) | OFFSET(5) | OFFSET(6),
  TYPE_C0 = LIGHT | OFFSET(0),
  TYPE_C4 = HEAVY | OFFSET(7),
};

static uint32_t lowest_offset(uint32_t set) { return (uint32_t)__builtin_ctz(set); }

// For a set of type C1, C2 or C3, and a t of weight 1 or 2 that is not in it.
static uint32_t mixed_set_above(uint32_t set, uint32_t t) {
  if ((set & LIGHT) == LIGHT) {
    const uint32_t s = lowest_offset(set & HEAVY);
    return OFFSET(s & t) | OFFSET(s ^ 7) | OFFSET(s) | OFFSET(t);
  }
  if ((set & HEAVY) == HEAVY) {
    const uint32_t s = lowest_offset(set & LIGHT);
    return OFFSET(s) | OFFSET(t) | OFFSET(s ^ 7) | OFFSET(s | t);
  }
  // The light offset that the two heavy ones share is the opposite of the third heavy one.
  const uint32_t shared = lowest_offset(HEAVY & ~set) ^ 7;
  const uint32_t h = lowest_offset(set & LIGHT & ~OFFSET(shared));
  return (OFFSET(t) & LIGHT) != 0 ? LIGHT | OFFSET(h ^ 7) : HEAVY | OFFSET(h);
}

// The paper's five tables. t is the level's low bits.
static uint32_t set_above(uint32_t set, uint32_t t) {
  if ((set & OFFSET(t)) != 0) {
    return set;
  }
  if (set == TYPE_C0) {
    return t == 7 ? HEAVY | OFFSET(1) : LIGHT | OFFSET(t);
  }
  if (set == TYPE_C4) {
    return t == 0 ? LIGHT | OFFSET(3) : HEAVY | OFFSET(t);
  }
  if (t == 0 || t == 7) {
    return t == 0 ? TYPE_C0 : TYPE_C4;
  }
  return mixed_set_above(set, t);
}

// The offset y of a pair in `set` whose sum is offset + t. Its partner is y ^ offset ^ t.
static uint32_t find_summand(uint32_t set, uint32_t offset, uint32_t t) {
  uint32_t y = lowest_offset(set);
  for (uint32_t rest = set; rest != 0; rest &= rest - 1) {
    y = lowest_offset(rest);
    const uint32_t partner = y ^ offset ^ t;
    if ((set & OFFSET(partner)) != 0 && (y & partner) == (offset & t)) {
      break;
    }
  }
  return y;
}

// For parts below 2^MAX_CHAIN_BITS.
XL_LOCAL void nonuniform_chain_vartime(ratio *r, const difference_row *table, const multiscalar *k,
                                       xl_counts *counts) {
  unsigned bits = 0;
  for (unsigned j = 0; j < 3; j++) {
    const unsigned length = xl_int_length_vartime(&k->part[j]);
    bits = length > bits ? length : bits;
  }
  uint8_t sets[MAX_CHAIN_BITS + 1] = {TYPE_C0};
  for (unsigned i = 0; i < bits; i++) {
    sets[i + 1] = (uint8_t)set_above(sets[i], pattern_at(k, 3, i));
  }

  ratio levels[2][8];
  line_identity(&levels[bits % 2][0]);
  for (uint32_t offset = 1; offset < 8; offset++) {
    levels[bits % 2][offset] = (ratio){table[difference_index(offset, 0, 3)].x, FE_ONE};
  }
  for (unsigned i = bits; i-- > 0;) {
    const ratio *above = levels[(i + 1) % 2];
    const uint32_t t = pattern_at(k, 3, i);
    for (uint32_t rest = sets[i]; rest != 0; rest &= rest - 1) {
      const uint32_t offset = lowest_offset(rest);
      const uint32_t y = find_summand(sets[i + 1], offset, t);
      const uint32_t partner = y ^ offset ^ t;
      ratio *sum = &levels[i % 2][offset];
      if (y == partner) {
        x_double(sum, &above[y]);
      } else {
        x_add(sum, &above[y], &above[partner], &table[difference_index(y, partner, 3)].x);
      }
      xl_tally(counts, (xl_counts){.doublings = y == partner, .additions = y != partner});
    }
  }
  *r = levels[0][0];
}
