// The Montgomery ladder on either kind of line. It starts from the identity and takes a fixed
// number of steps, so leading zero bits do no harm. The point may lie on the twist.
#pragma once

#include "integer/int.h"
#include "model/counts.h"

// A ladder for each element of a bundle. No lane idles and no product waits for a shuffle.
XL_OUTLINE void bundled_ladders(ratio *r, const fe *x, const xl_int *k, unsigned bits) {
  fe elements[4][BUNDLE_WIDTH];
  for (int lane = 0; lane < BUNDLE_WIDTH; lane++) {
    elements[0][lane] = LINE_IDENTITY.num;
    elements[1][lane] = LINE_IDENTITY.den;
    elements[2][lane] = x[lane];
    elements[3][lane] = FE_ONE;
  }
  bundle state[4];
  for (int i = 0; i < 4; i++) {
    bundle_pack(&state[i], elements[i]);
  }
  const bundle difference = state[2];

  // After the step for a bit that is set, the two points stand exchanged.
  xl_mask exchanged[BUNDLE_WIDTH] = {};
  for (unsigned i = bits; i-- > 0;) {
    xl_mask swaps[BUNDLE_WIDTH];
    for (int lane = 0; lane < BUNDLE_WIDTH; lane++) {
      const xl_mask is_set = xl_mask_from_bit(xl_int_bit(&k[lane], i));
      swaps[lane] = exchanged[lane] ^ is_set;
      exchanged[lane] = is_set;
    }
    bundled_step(state, &difference, swaps);
  }
  bundle_move_if(&state[0], &state[2], exchanged);
  bundle_move_if(&state[1], &state[3], exchanged);
  bundle_unpack(elements[0], &state[0]);
  bundle_unpack(elements[1], &state[1]);
  for (int lane = 0; lane < BUNDLE_WIDTH; lane++) {
    r[lane] = (ratio){elements[0][lane], elements[1][lane]};
  }
}

#if HAS_VECTOR_LANES
// One ladder, with its four coordinates in the lanes.
XL_INLINE void lane_ladder(ratio *r, const fe *x, const xl_int *k, unsigned bits) {
  fe4_multiplier difference;
  fe4_prepare_multiplier(&difference, &DOUBLING_FACTOR, x);
  fe elements[4] = {LINE_IDENTITY.num, LINE_IDENTITY.den, *x, FE_ONE};
  fe4 packed;
  fe4_pack(&packed, elements);

  fe4 state = packed;
  if (LANES_FUSE_HADAMARD) {
    fe4_hadamard(&state, &state);
  }
  uint64_t previous = 0;
  for (unsigned i = bits; i-- > 0;) {
    uint64_t bit = xl_int_bit(k, i);
    if (!LANES_FUSE_HADAMARD) {
      fe4_hadamard(&state, &state);
    }
    lane_step(&state, &difference, xl_mask_from_bit(bit ^ previous));
    previous = bit;
  }
  // A second Hadamard undoes the first, but for a factor of 2.
  if (LANES_FUSE_HADAMARD) {
    fe4_carry(&state, &state);
    fe4_hadamard(&state, &state);
  }
  packed = state;
  fe4_unpack(elements, &packed);
  *r = (ratio){elements[0], elements[1]};
  fe_copy_if(&r->num, &elements[2], xl_mask_from_bit(previous));
  fe_copy_if(&r->den, &elements[3], xl_mask_from_bit(previous));
}
#endif

LANE_FORMULA void ladder(ratio *r, const fe *x, const xl_int *k, unsigned bits, xl_counts *counts) {
  xl_tally(counts, (xl_counts){.ladder_steps = bits});
#if HAS_VECTOR_LANES
  lane_ladder(r, x, k, bits);
#else
  bundled_ladders(r, x, k, bits);
#endif
}
