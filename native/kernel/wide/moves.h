// The lane operations of kernel/contract.h that move limbs and do not read them. They serve both
// kernels whose `quad` is a 256-bit register, and the instance includes that kernel first.
#pragma once

#include "kernel/contract.h"
#include "kernel/wide/instructions.h"

XL_INLINE void fp4_shuffle(fp4 *r, const fp4 *a, const fp4 *b, lanes from) {
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = quad_shuffle(a->limb[k], b->limb[k], from);
  }
}

XL_INLINE void fp4_swap_neighbours_if(fp4 *r, xl_mask condition) {
  const four_words from =
      (four_words){0, 2, 0, 2} ^ (four_words)xl_vector_opaque((xl_vector){} + (uint32_t)condition);
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    r->limb[k] = (quad)permute_in_halves((four_doubles)r->limb[k], from);
  }
}

XL_INLINE void fp4_swap_lanes_if(fp4 *a, fp4 *b, const xl_mask conditions[4]) {
  xl_vector mask =
      xl_vector_opaque((xl_vector)(four_words){(int64_t)conditions[0], (int64_t)conditions[1],
                                               (int64_t)conditions[2], (int64_t)conditions[3]});
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    xl_vector difference = mask & ((xl_vector)a->limb[k] ^ (xl_vector)b->limb[k]);
    a->limb[k] = (quad)((xl_vector)a->limb[k] ^ difference);
    b->limb[k] = (quad)((xl_vector)b->limb[k] ^ difference);
  }
}

#define HAS_WIDE_LANES
#define HAS_BUNDLES
#define HAS_GATHER

typedef struct {
  fp4 quarter[4];
} fp4_table;

// A register permute takes each lane's candidate from every fp4, and two blends choose among them.
XL_INLINE void fp4_gather(fp4 *r, const fp4_table *table, const uint32_t indices[4]) {
  typedef uint64_t words __attribute__((vector_size(32)));
  const words at =
      (words)xl_vector_opaque((xl_vector)(words){indices[0], indices[1], indices[2], indices[3]});
  // Element i of a register is its 32-bit words 2i and 2i + 1.
  const xl_vector halves = (xl_vector)(at << 1 | (at << 1 | 1) << 32);
  const xl_vector is_odd = xl_vector_opaque((xl_vector)(at << 61));
  const xl_vector is_upper = xl_vector_opaque((xl_vector)(at << 60));
  XL_UNROLL
  for (int k = 0; k < LANE_LIMBS; k++) {
    four_doubles found[4];
    XL_UNROLL
    for (size_t i = 0; i < 4; i++) {
      // On AMD the permute is twice as slow from memory.
      const xl_vector row = xl_vector_opaque((xl_vector)table->quarter[i].limb[k]);
      found[i] = (four_doubles)permute_words(row, halves);
    }
    r->limb[k] = (quad)blend_by_top_bit(blend_by_top_bit(found[0], found[1], is_odd),
                                        blend_by_top_bit(found[2], found[3], is_odd), is_upper);
  }
}

// For rows that are any number of quads.
XL_INLINE void look_up_lanes(void *r, const void *table, size_t row_bytes, size_t rows,
                             const uint32_t indices[4]) {
  const xl_vector each = {indices[0], indices[0], indices[1], indices[1],
                          indices[2], indices[2], indices[3], indices[3]};
  xl_lookup_words(r, table, row_bytes, rows, each);
}

XL_INLINE void fp4_look_up(fp4 *r, const fp4 *table, size_t rows, const uint32_t indices[4]) {
  look_up_lanes(r, table, sizeof *r, rows, indices);
}

XL_LOCAL void fp4_pack_table(fp4_table *r, const fp elements[16]) {
  for (size_t i = 0; i < 4; i++) {
    fp4_pack(&r->quarter[i], &elements[4 * i]);
  }
}
