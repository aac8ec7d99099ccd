// The Montgomery ladder on either kind of line. It starts from the identity and takes a fixed
// number of steps, so leading zero bits do no harm. The point may lie on the twist.
#pragma once

#include "integer/int.h"
#include "model/counts.h"

XL_OUTLINE void ladder(ratio *r, const fe *x, const xl_int *k, unsigned bits, xl_counts *counts) {
  xl_tally(counts, (xl_counts){.ladder_steps = bits});
  fe elements[4];
  fe4_multiplier difference;
  fe4_prepare_multiplier(&difference, x);
  line_identity(r);
  fe4 packed;
  fe4_pack(&packed, (const fe[4]){r->num, r->den, *x, FE_ONE});

  fe4 state = packed;
  uint64_t previous = 0;
  for (unsigned i = bits; i-- > 0;) {
    uint64_t bit = xl_int_bit(k, i);
    ladder_step(&state, &difference, xl_mask_from_bit(bit ^ previous));
    previous = bit;
  }
  packed = state;
  fe4_unpack(elements, &packed);
  *r = (ratio){elements[0], elements[1]};
  fe_copy_if(&r->num, &elements[2], xl_mask_from_bit(previous));
  fe_copy_if(&r->den, &elements[3], xl_mask_from_bit(previous));
}

// Four ladders, one in each lane. No lane idles and no product waits for the one before it.
XL_OUTLINE void four_ladders(ratio r[4], const fe x[4], const xl_int k[4], unsigned bits) {
  ratio start;
  line_identity(&start);
  fe4 state[4];
  fe4 difference;
  fe4_pack(&difference, x);
  fe4_pack(&state[0], (const fe[4]){start.num, start.num, start.num, start.num});
  fe4_pack(&state[1], (const fe[4]){start.den, start.den, start.den, start.den});
  state[2] = difference;
  fe4_pack(&state[3], (const fe[4]){FE_ONE, FE_ONE, FE_ONE, FE_ONE});

  // Round i exchanges where bits i and i - 1 differ, then takes the step for bit i - 1.
  for (unsigned i = bits + 1; i-- > 0;) {
    xl_mask swaps[4];
    for (int lane = 0; lane < 4; lane++) {
      uint64_t next_bit = i > 0 ? xl_int_bit(&k[lane], i - 1) : 0;
      swaps[lane] = xl_mask_from_bit(xl_int_bit(&k[lane], i) ^ next_bit);
    }
    fe4_swap_lanes_if(&state[0], &state[2], swaps);
    fe4_swap_lanes_if(&state[1], &state[3], swaps);
    if (i > 0) {
      four_ladders_step(state, &difference);
    }
  }
  fe nums[4];
  fe dens[4];
  fe4_unpack(nums, &state[0]);
  fe4_unpack(dens, &state[1]);
  for (int lane = 0; lane < 4; lane++) {
    r[lane] = (ratio){nums[lane], dens[lane]};
  }
}
