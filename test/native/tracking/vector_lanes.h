// What only the vector kernels have, so that the formulas written for them are tracked too.
#pragma once

#include "../lane_moves.h"

#undef HAS_VECTOR_LANES
#define HAS_VECTOR_LANES 1
#define HAS_WIDE_LANES
#define HAS_BUNDLES
#define HAS_GATHER

XL_LOCAL void fp4_carry_fully(fp4 *r, const fp4 *a) {
  mark_carried(r, lane_operand(a));
  fp4_pack(r, r->lane);
}

XL_LOCAL void tracked_step_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  for (int i = 0; i < 4; i++) {
    within(&a->lane[i], 2);
    within(&b->lane[i], 2);
  }
  fp4_mul(r, a, b, hints);
}

#undef fp4_step_mul
#define fp4_step_mul tracked_step_mul

XL_LOCAL void fp4_pick_pair(fp4 *r, fp4 *s, const fp4 *a, xl_mask condition) {
  mark_carried(r, a);
  fp4_shuffle(r, r, r, condition ? LANES(2, 3, 0, 1) : LANES(0, 1, 2, 3));
  fp4_shuffle(s, r, r, LANES(0, 1, 0, 1));
}

typedef fp4 fp4_multiplier;

XL_LOCAL void fp4_prepare_multiplier(fp4_multiplier *r, const fp *ratio, const fp *x) {
  *r = (fp4){{{}, *ratio, {}, *x}};
}

// The Hadamard of each half.
XL_LOCAL void mix_neighbours(fp4 *r) {
  fp4 neighbours;
  fp4_shuffle(&neighbours, r, r, LANES(1, 0, 3, 2));
  fp4_combine(r, &neighbours, EVERY_LANE(1), r, LANES(1, -1, 1, -1));
}

#ifdef TRACKS_WASM_STEP
enum { LANES_FUSE_HADAMARD = false };
#define HAS_SCALED_HADAMARD

XL_LOCAL void fp4_scaled_hadamard(fp4 *r, const fp4 *a, int32_t first, int32_t second) {
  for (int i = 0; i < 4; i++) {
    within(&a->lane[i], 2);
  }
  fp4_scale(r, a, LANES(first, second, first, second));
  mix_neighbours(r);
  fp4_carry_fully(r, r);
}

XL_LOCAL void fp4_scale_and_mul(fp4 *r, const fp4 *a, int32_t first, int32_t second,
                                const fp4_multiplier *factors) {
  fp4_scale(r, a, LANES(first, second, 1, 1));
  fp_mul(&r->lane[3], &r->lane[3], &factors->lane[3]);
}
#else
enum { LANES_FUSE_HADAMARD = true };

// The generator proves that the result can be carried, but nothing may be added to it first.
XL_LOCAL void fp4_scale_and_mul(fp4 *r, const fp4 *a, [[maybe_unused]] int32_t first,
                                [[maybe_unused]] int32_t second, const fp4_multiplier *factors) {
  mark_carried(r, a);
  fp4_mul(r, r, factors, LANES(LANE_BY_ONE, LANE_PRODUCT, LANE_BY_ONE, LANE_PRODUCT));
  mix_neighbours(r);
  for (int i = 0; i < 4; i++) {
    set_bounds(&r->lane[i], bound(&r->lane[i], MAGNITUDE), 0, MAX_TERMS);
  }
}
#endif
