// The operations of a vector kernel that only move lanes, in plain C on kernel/scalar_lanes.h.
#pragma once

#define fp4_step_mul fp4_mul

typedef struct {
  fp4 quarter[4];
} fp4_table;

XL_LOCAL void fp4_pack_table(fp4_table *r, const fp elements[16]) {
  for (size_t i = 0; i < 4; i++) {
    fp4_pack(&r->quarter[i], &elements[4 * i]);
  }
}

XL_LOCAL void fp4_gather(fp4 *r, const fp4_table *table, const uint32_t indices[4]) {
  for (int i = 0; i < 4; i++) {
    r->lane[i] = table->quarter[indices[i] / 4].lane[indices[i] % 4];
  }
}

XL_LOCAL void fp4_swap_lanes_if(fp4 *a, fp4 *b, const xl_mask conditions[4]) {
  const fp4 before = *a;
  for (int i = 0; i < 4; i++) {
    if (conditions[i]) {
      a->lane[i] = b->lane[i];
      b->lane[i] = before.lane[i];
    }
  }
}

XL_LOCAL void fp4_look_up(fp4 *r, const fp4 *table, [[maybe_unused]] size_t rows,
                          const uint32_t indices[4]) {
  for (int i = 0; i < 4; i++) {
    r->lane[i] = table[indices[i]].lane[i];
  }
}

XL_LOCAL void fp4_swap_neighbours_if(fp4 *r, xl_mask condition) {
  fp4_shuffle(r, r, r, condition ? LANES(1, 0, 3, 2) : LANES(0, 1, 2, 3));
}
