// The generator's comb with a sum in each lane: lane i adds up row i of the spacing, and three
// doublings join them. No product waits for a shuffle, and affine entries need neither a product
// nor a scan for Z.
#pragma once

#include "model/multiply/comb.h"

static_assert(BASE_SPACING == 4 && COMB_ENTRIES == 16, "fe4_gather picks four from sixteen");

// (y + x, y - x, 2dxy) / 2
enum { PART_SUM, PART_DIFFERENCE, PART_PRODUCT, ENTRY_PARTS };

static fe4_table lane_comb[BASE_BLOCKS][ENTRY_PARTS];

static void build_lane_comb(void) {
  for (unsigned j = 0; j < BASE_BLOCKS; j++) {
    fe affine[COMB_ENTRIES][4];
    normalise_addends(affine, get_base_comb()[j].entries, COMB_ENTRIES);
    for (int part = 0; part < ENTRY_PARTS; part++) {
      fe elements[COMB_ENTRIES];
      for (int x = 0; x < COMB_ENTRIES; x++) {
        elements[x] = affine[x][part == PART_PRODUCT ? LANE_T : part];
      }
      fe4_pack_table(&lane_comb[j][part], elements);
    }
  }
}

// The formulas of law.h on four points, whose coordinates are carried and in the order of `point`.
// A negative entry exchanges its first two parts, and G with F.
XL_INLINE void add_to_lanes(fe4 c[4], fe4 parts[ENTRY_PARTS], const xl_mask is_negative[4]) {
  fe4 e;
  fe4 f;
  fe4 g;
  fe4 h;
  fe4_swap_lanes_if(&parts[PART_SUM], &parts[PART_DIFFERENCE], is_negative);
  fe4_sum_and_difference(&h, &e, &c[LANE_Y], &c[LANE_X]);
  fe4_times(&h, &h, &parts[PART_SUM]);
  fe4_times(&e, &e, &parts[PART_DIFFERENCE]);
  fe4_times(&f, &c[LANE_T], &parts[PART_PRODUCT]);
  fe4_sum_and_difference(&h, &e, &h, &e);
  fe4_sum_and_difference(&g, &f, &c[LANE_Z], &f);
  fe4_swap_lanes_if(&g, &f, is_negative);
  fe4_times(&c[LANE_T], &e, &h);
  fe4_times(&c[LANE_Y], &h, &g);
  fe4_times(&c[LANE_X], &e, &f);
  fe4_times(&c[LANE_Z], &g, &f);
}

// The same from the identity, where G = F = 1. Y and X are two terms each.
XL_INLINE void start_lanes(fe4 c[4], fe4 parts[ENTRY_PARTS], const xl_mask is_negative[4]) {
  fe4_swap_lanes_if(&parts[PART_SUM], &parts[PART_DIFFERENCE], is_negative);
  fe4_sum_and_difference(&c[LANE_Y], &c[LANE_X], &parts[PART_SUM], &parts[PART_DIFFERENCE]);
  fe4_permute(&c[LANE_Z], &IDENTITY.lanes, EVERY_LANE(LANE_Z));
  fe4_times(&c[LANE_T], &c[LANE_X], &c[LANE_Y]);
}

// Moves four bits, from a position that is a multiple of 4, to the low bits of four bytes.
XL_INLINE uint32_t spread_bits(const xl_int *a, unsigned position) {
  const uint32_t bits = (uint32_t)(a->word[position / 64] >> (position % 64)) & 15;
  return (bits * 0x204081) & 0x1010101;
}

XL_OUTLINE void multiply_generator(point *r, const xl_int *k) {
  static xl_once_flag once;
  xl_once(&once, build_lane_comb);
  const unsigned columns = BASE_BLOCKS * BASE_SPACING;
  xl_comb_digits digits;
  const xl_mask negated = comb_recode(&digits, k, columns);

  fe4 sums[4];
  for (unsigned j = 0; j < BASE_BLOCKS; j++) {
    // Byte i of each is for lane i.
    const uint32_t signs = spread_bits(&digits.negative, BASE_SPACING * j);
    uint32_t places = 0;
    XL_UNROLL
    for (unsigned m = 0; m + 1 < COMB_TEETH; m++) {
      places |= spread_bits(&digits.magnitudes, m * columns + BASE_SPACING * j) << m;
    }
    uint32_t indices[4];
    xl_mask is_negative[4];
    XL_UNROLL
    for (unsigned i = 0; i < BASE_SPACING; i++) {
      indices[i] = (places >> (8 * i)) & 255;
      is_negative[i] = xl_mask_from_bit(signs >> (8 * i)) ^ negated;
    }
    fe4 parts[ENTRY_PARTS];
    for (int part = 0; part < ENTRY_PARTS; part++) {
      fe4_gather(&parts[part], &lane_comb[j][part], indices);
    }
    if (j == 0) {
      start_lanes(sums, parts, is_negative);
    } else {
      add_to_lanes(sums, parts, is_negative);
    }
  }

  fe4_transpose(sums);
  r->lanes = sums[3];
  for (int i = 2; i >= 0; i--) {
    addend row;
    addend_from_point(&row, &(point){sums[i]});
    point_double(r, 1);
    point_add(r, &row);
  }
}
